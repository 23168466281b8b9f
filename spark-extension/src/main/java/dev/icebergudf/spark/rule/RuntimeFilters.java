package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RowLevelWrite;
import org.apache.spark.sql.types.DataTypes;

/**
 * The calls in a DELETE, UPDATE or MERGE that Spark has rewritten as a query and a write. The write
 * keeps two copies of the statement's condition, and neither decides which rows change.
 *
 * <p>The first is only translated for the table, so a term with a call becomes a placeholder that
 * no table can take. The second is run before the query, to skip files. It has no input to project
 * from, so it is dropped where a call needs one. More files are then rewritten, with the same
 * result.
 */
final class RuntimeFilters {
  private RuntimeFilters() {}

  /** Drops the filter if a subquery of it holds a call that Spark could not correlate there. */
  static LogicalPlan dropUnrunnable(LogicalPlan operator) {
    if (!(operator instanceof RowLevelWrite write)) {
      return operator;
    }
    return NodeShim.withRuntimeFilter(
        operator,
        condition -> Optional.of(condition).filter(each -> isRunnable(asFilter(each, write))));
  }

  private static boolean isRunnable(LogicalPlan filter) {
    return !filter.subqueries().exists(plan -> plan.exists(RuntimeFilters::nestsSubquery))
        && (LineShim.mendsBuriedAggregates()
            || GuardCorrelation.correlatedCallBelow(filter).isEmpty());
  }

  /** The filter of a MERGE is an EXISTS over its source, with the target's columns from outside. */
  private static boolean nestsSubquery(LogicalPlan operator) {
    return Trees.holds(operator, SubqueryScalar.class)
        && (Trees.holds(operator, OuterReference.class)
            || !LineShim.decorrelatesPredicateSubqueries());
  }

  /** Puts the bodies of calls into the filter, or drops it if they cannot all stay there. */
  static LogicalPlan placeCalls(RowLevelWrite write, UnaryOperator<LogicalPlan> place) {
    LogicalPlan placed =
        NodeShim.withRuntimeFilter(
            (LogicalPlan) write,
            condition ->
                place.apply(asFilter(condition, write)) instanceof Filter filter
                        && filter.child().equals(write.table())
                    ? Optional.of(filter.condition())
                    : Optional.empty());
    return placed.mapExpressions(RuntimeFilters::withoutCalls);
  }

  /** True in their place would let a table delete all that the other terms pick. */
  private static Expression withoutCalls(Expression condition) {
    if (condition instanceof And) {
      return condition.mapChildren(RuntimeFilters::withoutCalls);
    }
    return Trees.contains(condition, SubqueryScalar.class)
        ? new ArgumentVariable("the statement", "lookup", DataTypes.BooleanType)
        : condition;
  }

  private static LogicalPlan asFilter(Expression condition, RowLevelWrite write) {
    return new Filter(condition, (LogicalPlan) write.table());
  }
}
