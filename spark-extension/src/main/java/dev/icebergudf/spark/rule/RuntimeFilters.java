package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.NodeShim;
import dev.icebergudf.spark.type.Casts;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceData;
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

  /**
   * Keeps the scan in the query for the rows that a DELETE leaves. If the optimizer finds that a
   * lookup picks every row, it makes that query empty, and a write with no scan replaces no file.
   *
   * <pre>
   * Filter NOT (c &lt;=&gt; true)  =&gt;  Filter NOT (c &lt;=&gt; true) OR length(string(column)) &lt; 0
   * </pre>
   */
  static LogicalPlan keepScan(LogicalPlan operator) {
    return operator instanceof ReplaceData && Trees.holds(operator, SubqueryScalar.class)
        ? operator.mapChildren(RuntimeFilters::neverEmpty)
        : operator;
  }

  private static LogicalPlan neverEmpty(LogicalPlan query) {
    if (query instanceof Filter filter && filter.condition() instanceof Not) {
      Expression text = Casts.sessionCast(filter.output().last(), DataTypes.StringType);
      Expression never = new LessThan(new Length(text), Nodes.literal(0));
      return new Filter(new Or(filter.condition(), never), filter.child());
    }
    return query instanceof Project ? query.mapChildren(RuntimeFilters::neverEmpty) : query;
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
