/**
 * Translates a body from Trino to Spark, by a walk over the tree of Trino's own parser. Start at
 * {@link dev.icebergudf.cli.translate.tospark.TrinoToSpark}.
 */
@NullMarked
package dev.icebergudf.cli.translate.tospark;

import org.jspecify.annotations.NullMarked;
