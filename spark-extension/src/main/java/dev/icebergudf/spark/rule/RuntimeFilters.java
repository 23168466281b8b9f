package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RowLevelWrite;
import org.apache.spark.sql.types.DataTypes;

/**
 * The calls in a DELETE, UPDATE or MERGE that Spark has rewritten as a query and a write. The write
 * keeps two copies of the statement's condition, and neither decides which rows change.
 *
 * <p>The first is only translated for the table, so a term with a call becomes a placeholder that
 * no table can take. The second is run before the query, to skip files. Spark optimizes its
 * subqueries twice, after which a count of no rows is null, so it is dropped if it holds a lookup.
 * More files are then rewritten, with the same result.
 */
final class RuntimeFilters {
  private RuntimeFilters() {}

  /** Drops the filter if it holds a lookup, or a call that takes an outer reference. */
  static LogicalPlan dropUnrunnable(LogicalPlan operator) {
    if (!(operator instanceof RowLevelWrite write)) {
      return operator;
    }
    return NodeShim.withRuntimeFilter(
        operator, condition -> Optional.of(condition).filter(each -> isRunnable(each, write)));
  }

  private static boolean isRunnable(Expression condition, RowLevelWrite write) {
    return SubqueryScalar.count(condition, SubqueryScalar.class::isInstance) == 0
        && GuardCorrelation.correlatedCallBelow(new Filter(condition, (LogicalPlan) write.table()))
            .isEmpty();
  }

  /** Takes a write whose filter is dropped already, if it held a call. */
  static LogicalPlan withoutCalls(LogicalPlan write) {
    return write.mapExpressions(RuntimeFilters::withPlaceholders);
  }

  /** True in their place would let a table delete all that the other terms pick. */
  private static Expression withPlaceholders(Expression condition) {
    if (condition instanceof And) {
      return condition.mapChildren(RuntimeFilters::withPlaceholders);
    }
    return Trees.contains(condition, SubqueryScalar.class)
        ? new ArgumentVariable("the statement", "lookup", DataTypes.BooleanType)
        : condition;
  }
}
