package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RaiseError;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/** Keeps a correlated scalar subquery to one value, which is right where no row matches. */
final class ScalarSubqueries {
  private ScalarSubqueries() {}

  /**
   * The subquery in a shape that this Spark takes.
   *
   * @param hasOneRow whether it is known to give at most one row, which its plan may no longer show
   */
  static Expression repair(ScalarSubquery subquery, boolean hasOneRow) {
    LogicalPlan plan = subquery.plan();
    if (!LineShim.hasSingleJoin()) {
      return Correlation.hasAtMostOneRow(plan)
          ? EmptyAggregates.withDefault(subquery)
          : aggregated(plan, hasOneRow);
    }
    if (Correlation.withoutAliases(plan) instanceof Aggregate top
        && Correlation.buriesGlobalAggregate(top)) {
      // Under an aggregation, Spark 4 mends the COUNT bug for count() alone, so count(*) over
      // max(x) is 0 where no row matches. Under a projection it mends every aggregation.
      Attribute value = plan.output().head();
      return subquery.withNewPlan(Nodes.project(List.of(Nodes.alias(value, value.name())), plan));
    }
    return hasOneRow && !Correlation.hasAtMostOneRow(plan)
        ? NodeShim.withoutSingleJoin(subquery)
        : subquery;
  }

  /** A scalar subquery of one value, which aggregates all the rows of a plan. */
  static Expression aggregate(Expression value, LogicalPlan rows) {
    ScalarSubquery subquery = subqueryOf(Nodes.alias(value, "value"), rows);
    return subquery.children().isEmpty() ? subquery : repair(subquery, true);
  }

  private static ScalarSubquery subqueryOf(Alias value, LogicalPlan rows) {
    return (ScalarSubquery)
        NodeShim.scalarSubquery(NodeShim.aggregate(List.of(), List.of(value), rows));
  }

  /**
   * Spark 3.5 correlates a scalar subquery only if it aggregates. The rows are counted in it, and
   * the count is checked outside, since it also aggregates keys that no outer row asks for.
   *
   * <pre>
   * (SELECT x FROM q)  =>  IF(s.rows > 1, error, s.value)
   *                        where s = (SELECT struct(first(x), count(*)) FROM q)
   * </pre>
   */
  private static Expression aggregated(LogicalPlan plan, boolean hasOneRow) {
    Expression value = new First(plan.output().head(), false).toAggregateExpression();
    if (hasOneRow) {
      return aggregate(value, plan);
    }
    Expression count =
        new Count(Scala.seq(List.<Expression>of(Nodes.literal(1)))).toAggregateExpression();
    Expression subquery =
        subqueryOf(EmptyAggregates.mayBeLost(Nodes.struct(List.of(value, count))), plan);
    DataType type = subquery.dataType();
    ArgumentVariable found = new ArgumentVariable(type.catalogString(), "found", type);
    Expression failure =
        new RaiseError(
            Nodes.literal("More than one row returned by a subquery used as an expression"));
    Expression checked =
        new If(
            new GreaterThan(
                new GetStructField(found, 1, Option.empty()), new Literal(1L, DataTypes.LongType)),
            new Cast(failure, value.dataType(), Option.empty()),
            new GetStructField(found, 0, Option.empty()));
    return new BoundScalar("single_row", List.of(found), List.of(subquery), checked);
  }

  /**
   * Spark 3.5 mends the COUNT bug of a scalar subquery only for an aggregation at its top, but that
   * of a lateral subquery at every depth.
   *
   * <pre>
   * Project (SELECT x FROM q)      Project x
   * +- input                   =>  +- LateralJoin LeftOuter (SELECT x FROM q)
   *                                   +- input
   * </pre>
   */
  static LogicalPlan joinBuriedAggregates(LogicalPlan operator) {
    if (LineShim.mendsBuriedAggregates() || !Trees.holds(operator, ScalarSubqueries::needsJoin)) {
      return operator;
    }
    if (!(operator instanceof Project || operator instanceof Filter)) {
      throw new UnsupportedSubqueryException(
          "a subquery that goes on from an aggregation over a column from outside must stand in a select list or a WHERE clause");
    }
    Map<Expression, LogicalPlan> joined = new LinkedHashMap<>();
    LogicalPlan rewritten =
        operator.mapExpressions(
            expression ->
                Trees.transformUp(
                    expression,
                    node ->
                        needsJoin(node)
                            ? joined
                                .computeIfAbsent(node, ScalarSubqueries::renamed)
                                .output()
                                .head()
                                .withNullability(true)
                            : node));
    LogicalPlan input = operator.children().head();
    for (LogicalPlan right : joined.values()) {
      LateralJoin join =
          Nodes.lateralJoin(input, right, LeftOuter$.MODULE$, Option.apply(Literal.TrueLiteral()));
      input = join.mapExpressions(NodeShim::withOuterReferences);
    }
    return Nodes.withWiderInputs(rewritten, List.of(input));
  }

  private static LogicalPlan renamed(Expression subquery) {
    LogicalPlan plan = ((ScalarSubquery) subquery).plan();
    return Nodes.project(List.of(Nodes.alias(plan.output().head(), "value")), plan);
  }

  private static boolean needsJoin(Expression node) {
    return node instanceof ScalarSubquery subquery
        && Correlation.buriesGlobalAggregate(Correlation.belowProjections(subquery.plan()));
  }
}
