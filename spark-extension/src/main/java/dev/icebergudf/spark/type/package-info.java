/** The spec's types in Spark, and the casts that a call adds. */
@NullMarked
package dev.icebergudf.spark.type;

import org.jspecify.annotations.NullMarked;
