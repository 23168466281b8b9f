/** Analyzes calls of scalar functions. */
@NullMarked
package dev.icebergudf.trino.inliner.scalar;

import org.jspecify.annotations.NullMarked;
