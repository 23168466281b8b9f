/**
 * Brings the subqueries of a call into the shapes that Spark turns into joins correctly. Spark does
 * the decorrelation itself. {@link dev.icebergudf.spark.subquery.SubqueryRepair} applies the
 * rewrites, each of which keeps the meaning of a plan, and leaves its own result alone.
 */
@NullMarked
package dev.icebergudf.spark.subquery;

import org.jspecify.annotations.NullMarked;
