package dev.icebergudf.spark.subquery;

import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;

/** Questions about the places where a subquery reads the columns of the query around it. */
final class Correlation {
  private Correlation() {}

  /** Whether an operator, or one below it, has an outer reference. */
  static boolean isCorrelated(LogicalPlan plan) {
    return SubExprUtils.hasOuterReferences(plan);
  }

  /** Whether an operator's own expressions have an outer reference. */
  static boolean readsOuter(LogicalPlan operator) {
    return operator.expressions().exists(SubExprUtils::containsOuter);
  }

  static boolean hasAtMostOneRow(LogicalPlan plan) {
    return plan.maxRows().exists(rows -> (Long) rows <= 1);
  }

  /**
   * Whether a plan has an aggregation with no GROUP BY over correlated rows. It gives one row where
   * none matches, which the join that replaces the subquery does not: the COUNT bug.
   */
  static boolean holdsGlobalAggregate(LogicalPlan plan) {
    return plan.exists(
        operator ->
            operator instanceof Aggregate aggregate
                && aggregate.groupingExpressions().isEmpty()
                && isCorrelated(aggregate));
  }

  /** Whether a plan has such an aggregation anywhere but at its root. */
  static boolean buriesGlobalAggregate(LogicalPlan plan) {
    return plan.children().exists(Correlation::holdsGlobalAggregate);
  }

  static LogicalPlan withoutAliases(LogicalPlan plan) {
    return plan instanceof SubqueryAlias alias ? withoutAliases(alias.child()) : plan;
  }

  /** The first operator that is neither an alias nor a projection with no outer reference. */
  static LogicalPlan belowProjections(LogicalPlan plan) {
    return plan instanceof SubqueryAlias || (plan instanceof Project && !readsOuter(plan))
        ? belowProjections(plan.children().head())
        : plan;
  }
}
