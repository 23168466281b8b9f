/** The SQL that a translation writes: typed expressions, and their layout in either dialect. */
@NullMarked
package dev.icebergudf.cli.translate.sql;

import org.jspecify.annotations.NullMarked;
