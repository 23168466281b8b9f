/**
 * The Spark extension, whose one public name is {@link dev.icebergudf.spark.IcebergUdfExtensions}.
 * Each package below imports only those after it: {@code rule}, {@code command}, {@code body},
 * {@code catalog}, {@code type}, {@code expression}, {@code shim}, {@code catalyst}. Their classes
 * are public only so that they can reach one another.
 */
@NullMarked
package dev.icebergudf.spark;

import org.jspecify.annotations.NullMarked;
