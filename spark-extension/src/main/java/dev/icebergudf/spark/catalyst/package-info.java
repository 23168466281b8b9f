/**
 * Catalyst's trees, Scala's collections and Spark's errors, in forms that Java can use with every
 * release.
 */
@NullMarked
package dev.icebergudf.spark.catalyst;

import org.jspecify.annotations.NullMarked;
