package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NullOrdering;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortDirection;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;

/**
 * A LIMIT or an OFFSET over correlated rows, which is rewritten as a filter on their numbers. Spark
 * 3.5 refuses such a LIMIT. Spark 4's {@code DecorrelateInnerQuery} applies it once to the rows of
 * all outer values, and drops its ORDER BY, unless each correlated equality is between two bare
 * columns. This can go when that rule partitions by all its join conditions.
 *
 * <pre>
 * Limit 2                               Filter n &lt;= 2
 * +- Sort day DESC                  =>  +- Window row_number() OVER (ORDER BY day DESC) AS n
 *    +- Filter cust = outer(p) + 1         +- Filter cust = outer(p) + 1
 * </pre>
 *
 * @param offset the number of rows to skip
 * @param limit the most rows to keep after those
 */
record PerRowLimit(int offset, int limit, LogicalPlan input) {
  private static final int NO_LIMIT = Integer.MAX_VALUE;

  /** Empty for any other operator, and for a count that Spark is going to refuse. */
  static Optional<PerRowLimit> of(LogicalPlan operator) {
    if (operator instanceof Offset skip) {
      return count(skip.offsetExpr()).map(rows -> new PerRowLimit(rows, NO_LIMIT, skip.child()));
    }
    if (operator instanceof GlobalLimit global && global.child() instanceof LocalLimit local) {
      PerRowLimit skip =
          Optional.of(local.child())
              .filter(Offset.class::isInstance)
              .flatMap(PerRowLimit::of)
              .orElse(new PerRowLimit(0, NO_LIMIT, local.child()));
      return count(global.limitExpr()).map(rows -> new PerRowLimit(skip.offset, rows, skip.input));
    }
    return Optional.empty();
  }

  private static Optional<Integer> count(Expression rows) {
    return rows.foldable() && rows.eval(null) instanceof Integer count && count >= 0
        ? Optional.of(count)
        : Optional.empty();
  }

  /** The limited rows of a plan that stands for the input. */
  LogicalPlan over(LogicalPlan rows) {
    return over(rows, List.of());
  }

  /** Goes down to the ORDER BY, and on below the projections that it does not need. */
  private LogicalPlan over(LogicalPlan rows, List<SortOrder> order) {
    if (rows instanceof Sort sort && order.isEmpty()) {
      return over(sort.child(), Scala.list(sort.order()));
    }
    if ((rows instanceof Project || rows instanceof SubqueryAlias || rows instanceof ResolvedHint)
        && order.stream().allMatch(key -> key.references().subsetOf(rows.inputSet()))) {
      return rows.mapChildren(child -> over(child, order));
    }
    SortOrder anyOrder = sortOrder(Literal.TrueLiteral(), Ascending$.MODULE$, NullsFirst$.MODULE$);
    // A window takes no outer reference, so its keys are computed below it.
    List<Alias> values = new ArrayList<>();
    List<SortOrder> keys = new ArrayList<>();
    for (SortOrder key : order.isEmpty() ? List.of(anyOrder) : order) {
      Alias value = Nodes.alias(key.child(), "rank");
      values.add(value);
      keys.add(sortOrder(value.toAttribute(), key.direction(), key.nullOrdering()));
    }
    return Nodes.project(Scala.list(rows.output()), top(rows, values, keys));
  }

  private LogicalPlan top(LogicalPlan rows, List<Alias> values, List<SortOrder> order) {
    WindowFrame frame =
        new SpecifiedWindowFrame(
            RowFrame$.MODULE$, UnboundedPreceding$.MODULE$, CurrentRow$.MODULE$);
    Alias number =
        Nodes.alias(
            new WindowExpression(
                new RowNumber(),
                new WindowSpecDefinition(Scala.emptySeq(), Scala.seq(order), frame)),
            "row_number");
    LogicalPlan ranked = Nodes.withColumns(rows, values);
    LogicalPlan window = NodeShim.window(number, order, ranked);
    LogicalPlan numbered = KeyedWindows.partitionByKeys(window);
    if (numbered.fastEquals(window) && !LineShim.correlatesWindows()) {
      return CollectedRows.slice(ranked, order, offset, limit);
    }
    List<Expression> bounds = new ArrayList<>();
    if (offset > 0) {
      bounds.add(new GreaterThan(number.toAttribute(), Nodes.literal(offset)));
    }
    if (limit < NO_LIMIT - offset) {
      bounds.add(new LessThanOrEqual(number.toAttribute(), Nodes.literal(offset + limit)));
    }
    return Conjuncts.filter(bounds, numbered);
  }

  private static SortOrder sortOrder(Expression key, SortDirection direction, NullOrdering nulls) {
    return new SortOrder(key, direction, nulls, Scala.emptySeq());
  }
}
