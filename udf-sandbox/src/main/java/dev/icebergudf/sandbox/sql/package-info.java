/** How the dialects spell names and types. */
@NullMarked
package dev.icebergudf.sandbox.sql;

import org.jspecify.annotations.NullMarked;
