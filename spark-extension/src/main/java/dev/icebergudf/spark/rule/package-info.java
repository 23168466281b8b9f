/**
 * The rules that Spark's analyzer and optimizer run. {@code MarkCalls} finds the calls of catalog
 * functions, {@code ExpandCalls} gives each its analyzed body, and {@code InlineCalls} leaves the
 * SQL as if written out in full.
 */
@NullMarked
package dev.icebergudf.spark.rule;

import org.jspecify.annotations.NullMarked;
