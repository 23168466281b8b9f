package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.shim.NodeShim;
import dev.icebergudf.spark.subquery.ErasedCorrelation;
import dev.icebergudf.spark.type.Casts;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LateralSubquery;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.plans.logical.DeleteFromTable;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceData;
import org.apache.spark.sql.catalyst.plans.logical.RowLevelWrite;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;
import org.apache.spark.sql.types.DataTypes;

/**
 * Repairs a DELETE, UPDATE or MERGE with a call in its condition, once Spark has rewritten it as a
 * query and a write. The write keeps two copies of the condition, and neither decides which rows
 * change: one is offered to the table, and the other is a run-time filter that skips files.
 */
final class RowLevelWrites {
  private RowLevelWrites() {}

  /** Spark 4.0 rewrites these only after the last analyzer rule that can be added. */
  static boolean isPending(LogicalPlan operator) {
    return operator instanceof UpdateTable
        || operator instanceof DeleteFromTable
        || operator instanceof MergeIntoTable;
  }

  /** Leaves any other operator as it is. */
  static LogicalPlan repair(LogicalPlan operator) {
    if (!(operator instanceof RowLevelWrite write)) {
      return operator;
    }
    LogicalPlan filtered =
        NodeShim.withRuntimeFilter(
            operator, filter -> Optional.of(filter).filter(each -> isRunnable(each, write)));
    LogicalPlan repaired =
        CallTags.anyCallBelow(filtered) ? ErasedCorrelation.throughout(filtered) : filtered;
    return operator instanceof ReplaceData && hasCallInSubquery(write.condition(), write)
        ? repaired.mapChildren(RowLevelWrites::neverEmpty)
        : repaired;
  }

  /**
   * A filter that is not runnable is dropped. More files are then rewritten, to the same result.
   */
  private static boolean isRunnable(Expression filter, RowLevelWrite write) {
    // Spark optimizes the filter's subqueries twice, after which a correlated count of no rows is
    // null.
    boolean looksUp =
        hasCallInSubquery(filter, write)
            && SubqueryScalar.count(filter, RowLevelWrites::isLookup) > 0;
    // Spark 4 moves a value that NULLIF or BETWEEN shares into the query, where the filter misses
    // it.
    boolean sharesValue =
        CallTags.holdsCall((LogicalPlan) write) && filter.exists(LineShim::isCommonExpression);
    return !looksUp
        && !sharesValue
        && CallTags.correlatedCallBelow(asFilter(filter, write)).isEmpty();
  }

  private static boolean isLookup(Expression node) {
    return node instanceof SubqueryScalar
        || node instanceof LateralSubquery
        || (node instanceof ScalarSubquery subquery && subquery.isCorrelated());
  }

  /** Whether a call brings a subquery into a condition, or stands in one. */
  private static boolean hasCallInSubquery(Expression condition, RowLevelWrite write) {
    return Trees.contains(condition, SubqueryScalar.class)
        || CallTags.anyCallBelow(asFilter(condition, write));
  }

  private static LogicalPlan asFilter(Expression condition, RowLevelWrite write) {
    return new Filter(condition, (LogicalPlan) write.table());
  }

  /**
   * Keeps the scan in the query for the rows that a DELETE leaves. If the optimizer finds that a
   * subquery picks every row, it makes that query empty, and a write with no scan replaces no file.
   *
   * <pre>
   * Filter NOT (c &lt;=&gt; true)  =&gt;  Filter NOT (c &lt;=&gt; true) OR length(string(column)) &lt; 0
   * </pre>
   */
  private static LogicalPlan neverEmpty(LogicalPlan query) {
    if (query instanceof Filter filter && filter.condition() instanceof Not) {
      Expression text = Casts.sessionCast(filter.output().last(), DataTypes.StringType);
      Expression never = new LessThan(new Length(text), Nodes.literal(0));
      return new Filter(new Or(filter.condition(), never), filter.child());
    }
    return query instanceof Project ? query.mapChildren(RowLevelWrites::neverEmpty) : query;
  }

  /** Puts a placeholder, which no table can take, for each lookup in what the table is offered. */
  static LogicalPlan withoutCalls(LogicalPlan write) {
    return write.mapExpressions(RowLevelWrites::withPlaceholders);
  }

  /** True in their place would let a table delete all that the other terms pick. */
  private static Expression withPlaceholders(Expression condition) {
    if (condition instanceof And) {
      return condition.mapChildren(RowLevelWrites::withPlaceholders);
    }
    return Trees.contains(condition, SubqueryScalar.class)
        ? new ArgumentVariable("the statement", "lookup", DataTypes.BooleanType)
        : condition;
  }
}
