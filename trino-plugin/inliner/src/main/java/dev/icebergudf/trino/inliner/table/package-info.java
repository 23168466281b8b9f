/** Analyzes calls of table functions. */
@NullMarked
package dev.icebergudf.trino.inliner.table;

import org.jspecify.annotations.NullMarked;
