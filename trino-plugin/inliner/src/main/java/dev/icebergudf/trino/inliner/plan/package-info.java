/** Puts bodies into plans, so that Trino's optimizer sees what it would see written out. */
@NullMarked
package dev.icebergudf.trino.inliner.plan;

import org.jspecify.annotations.NullMarked;
