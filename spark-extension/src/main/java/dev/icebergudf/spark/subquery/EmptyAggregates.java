package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Option;

/**
 * Gives an aggregation its value for no rows, outside its subquery. Spark 3.5 looks for that value
 * after it has optimized the subquery, which may by then be an empty relation, as it is for {@code
 * day > NULL}. A count is then null.
 *
 * <pre>
 * (SELECT count(*) FROM q)      =&gt;  coalesce((SELECT count(*) FROM q), 0)
 * (SELECT f(count(*)) FROM q)   =&gt;  coalesce((SELECT struct(f(count(*))) FROM q),
 *                                            (SELECT struct(f(count(*))) FROM nothing))._0
 * </pre>
 */
final class EmptyAggregates {
  /** The name marks a subquery whose reader takes a null for no rows. */
  private static final String MAY_BE_LOST = "value, or null for no rows";

  private EmptyAggregates() {}

  /** The column of a subquery that needs no default. */
  static Alias mayBeLost(Expression value) {
    return Nodes.alias(value, MAY_BE_LOST);
  }

  static Expression withDefault(ScalarSubquery subquery) {
    LogicalPlan plan = subquery.plan();
    Attribute value = plan.output().head();
    if (value.name().equals(MAY_BE_LOST)
        || !(Correlation.belowProjections(plan) instanceof Aggregate top)
        || top.groupingExpressions().nonEmpty()
        || Correlation.buriesGlobalAggregate(top)) {
      return subquery;
    }
    if (Correlation.withoutAliases(plan) instanceof Aggregate
        && top.aggregateExpressions().head() instanceof Alias column
        && column.child() instanceof AggregateExpression call
        && !(call.aggregateFunction() instanceof RuntimeReplaceable)) {
      Option<Literal> forNoRows = call.aggregateFunction().defaultResult();
      return forNoRows.isEmpty() ? subquery : firstOf(select(value, plan), forNoRows.get());
    }
    Expression boxed = Nodes.struct(List.of(value));
    return new GetStructField(
        firstOf(select(boxed, plan), select(boxed, overNoRows(plan))), 0, Option.empty());
  }

  private static Expression select(Expression value, LogicalPlan plan) {
    return NodeShim.scalarSubquery(Nodes.project(List.of(mayBeLost(value)), plan));
  }

  private static LogicalPlan overNoRows(LogicalPlan plan) {
    return plan.mapChildren(
        child ->
            plan instanceof Aggregate
                ? LineShim.localRelation(Scala.list(child.output()), List.of())
                : overNoRows(child));
  }

  private static Expression firstOf(Expression value, Expression otherwise) {
    return new Coalesce(Scala.seq(List.of(value, otherwise)));
  }
}
