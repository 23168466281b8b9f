/** How the dialects spell names and types. */
@NullMarked
package dev.icebergudf.cli.sql;

import org.jspecify.annotations.NullMarked;
