/**
 * One named method for each difference between Spark's releases. No other package checks the
 * version or uses reflection. What cannot be compiled against every release has a source folder for
 * each line of releases, such as {@code src/spark4}.
 */
@NullMarked
package dev.icebergudf.spark.shim;

import org.jspecify.annotations.NullMarked;
