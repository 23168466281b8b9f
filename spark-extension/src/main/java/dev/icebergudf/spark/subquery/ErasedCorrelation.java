package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.NodeShim;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.ListQuery;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.optimizer.BooleanSimplification$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Makes a subquery uncorrelated if a constant, such as a flag among a call's arguments, leaves it
 * no outer reference. Spark 4 simplifies an EXISTS or an IN as it decorrelates it, and then fails
 * for want of a join condition. This can go when {@code RewritePredicateSubquery} does without one.
 *
 * <pre>
 * EXISTS (q WHERE true OR k = outer(p))  =>  EXISTS (q WHERE true)
 * </pre>
 */
public final class ErasedCorrelation {
  private ErasedCorrelation() {}

  /** Rewrites the subqueries of one operator, and those in them. */
  public static LogicalPlan throughout(LogicalPlan operator) {
    return Trees.mapSubqueries(
        operator, subquery -> uncorrelate(subquery.withNewPlan(inPlan(subquery.plan()))));
  }

  private static LogicalPlan inPlan(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.PLAN_EXPRESSION())
        ? throughout(plan.mapChildren(ErasedCorrelation::inPlan))
        : plan;
  }

  static SubqueryExpression uncorrelate(SubqueryExpression subquery) {
    if (!subquery.isCorrelated()
        || !(subquery instanceof Exists || subquery instanceof ListQuery)) {
      return subquery;
    }
    LogicalPlan simplified = BooleanSimplification$.MODULE$.apply(subquery.plan());
    return Correlation.isCorrelated(simplified)
        ? subquery
        : NodeShim.withoutOuterAttributes(subquery.withNewPlan(simplified));
  }
}
