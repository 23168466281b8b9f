/**
 * The Spark extension. {@code MarkCalls} finds calls of catalog functions, {@code ExpandCalls}
 * gives each its analyzed body, and {@code InlineCalls} leaves the SQL as if written out in full.
 */
@NullMarked
package dev.icebergudf.spark;

import org.jspecify.annotations.NullMarked;
