package dev.icebergudf.spark.subquery;

import com.google.common.collect.Lists;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.Slice;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Option;

/**
 * The top rows of a correlated query with no window, for a Spark that cannot correlate one. It
 * serves the lookups that no key decides, such as the newest rate up to a day.
 *
 * <pre>
 * Limit 2                             Generate inline(slice(array_sort(rows, by day), 1, 2))
 * +- Sort day DESC                =>  +- Aggregate collect_list(struct(*)) AS rows
 *    +- Filter day &lt;= outer(p)           +- Filter day &lt;= outer(p)
 * </pre>
 */
final class CollectedRows {
  private CollectedRows() {}

  /** Takes an order whose keys are columns of the input, and gives the input's columns. */
  static LogicalPlan slice(LogicalPlan input, List<SortOrder> order, int offset, int limit) {
    List<Attribute> columns = Scala.list(input.output());
    Expression row = Nodes.struct(columns);
    Alias rows = Nodes.alias(new CollectList(row).toAggregateExpression(), "rows");
    // With a key to group by, no rows give no group, and so there is no COUNT bug to mend.
    LogicalPlan collected =
        NodeShim.aggregate(List.of(Literal.TrueLiteral()), List.of(rows), input);
    Expression sorted = new ArraySort(rows.toAttribute(), comparator(row, columns, order));
    Expression top = new Slice(sorted, Nodes.literal(offset + 1), Nodes.literal(limit));
    List<Attribute> fields =
        columns.stream().map(column -> Nodes.attribute(column.name(), column.dataType())).toList();
    LogicalPlan generated = Nodes.generate(new Inline(top), Option.empty(), fields, collected);
    return Nodes.renamed(fields, columns, generated);
  }

  private static Expression comparator(
      Expression row, List<Attribute> columns, List<SortOrder> order) {
    NamedLambdaVariable left = Nodes.lambdaVariable("left", row.dataType());
    NamedLambdaVariable right = Nodes.lambdaVariable("right", row.dataType());
    Expression comparison = Nodes.literal(0);
    for (SortOrder key : Lists.reverse(order)) {
      int field = columns.indexOf(key.child());
      Expression first = new GetStructField(left, field, Option.empty());
      Expression second = new GetStructField(right, field, Option.empty());
      Expression precedes =
          new Coalesce(
              Scala.seq(
                  List.of(
                      key.isAscending() ? new LessThan(first, second) : new LessThan(second, first),
                      new IsNull(key.nullOrdering() instanceof NullsFirst$ ? first : second))));
      comparison =
          new If(
              new EqualNullSafe(first, second),
              comparison,
              new If(precedes, Nodes.literal(-1), Nodes.literal(1)));
    }
    return new LambdaFunction(comparison, Scala.seq(List.of(left, right)), false);
  }
}
