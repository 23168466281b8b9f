package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.OuterParameters;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RowLevelWrite;

/**
 * Puts the bodies of {@link SubqueryScalar}s where Spark can run a subquery, for each kind of
 * operator. {@link Lifting} does that for an operator with inputs.
 */
final class SubqueryPlacement {
  private final SparkSession session;

  /** The calls of the operator that is being placed, with those in their bodies and arguments. */
  private final Set<String> calls = new LinkedHashSet<>();

  private boolean placedAny;

  SubqueryPlacement(SparkSession session) {
    this.session = session;
  }

  boolean hasPlacedAny() {
    return placedAny;
  }

  /** The operator with none of these calls in its own expressions, unless it is too early. */
  LogicalPlan placeCallsOf(LogicalPlan operator) {
    calls.clear();
    return place(operator);
  }

  /** Notes a call for the error, should a subquery be refused. */
  void note(SubqueryScalar call) {
    calls.add(call.overload().toString());
  }

  /** As {@link #placeCallsOf}, for an operator that has been made of a part of that one. */
  LogicalPlan place(LogicalPlan operator) {
    if (!Trees.holds(operator, SubqueryScalar.class) || RowLevelWrites.isPending(operator)) {
      return operator;
    }
    placedAny = true;
    if (operator instanceof RowLevelWrite) {
      return RowLevelWrites.withoutCalls(operator);
    }
    if (operator instanceof Command) {
      return operator.mapExpressions(SubqueryPlacement::inCommand);
    }
    if (operator instanceof Aggregate aggregate) {
      return placeAround(withStableKeys(aggregate));
    }
    if (operator instanceof Join join && join.joinType() instanceof InnerLike) {
      LogicalPlan product = NodeShim.withCondition(join, Optional.empty());
      return place(new Filter(join.condition().get(), product));
    }
    return new Lifting(operator, this).result();
  }

  /** Gives the subqueries that calls have left in an operator shapes that Spark can run. */
  LogicalPlan repair(LogicalPlan operator) {
    if (operator.subqueries().isEmpty()) {
      return operator;
    }
    String names = String.join(", or ", calls);
    LogicalPlan repaired = GuardCorrelation.repair(operator, names);
    if (!operator.deterministic() && !repaired.fastEquals(operator)) {
      // The bodies were checked by themselves, but a lateral join takes nothing volatile.
      GuardCorrelation.checkShape(session, repaired, operator, names);
    }
    return repaired;
  }

  /** A condition such as that of REPLACE WHERE, which has no input to project from. */
  private static Expression inCommand(Expression condition) {
    return Trees.transformUp(
        condition,
        node -> {
          if (!(node instanceof SubqueryScalar call)) {
            return node;
          }
          if (call.children().exists(SubqueryExpression::hasSubquery)) {
            throw Lifting.refuse(
                call, "a subquery as its argument in the condition of this statement");
          }
          return inCommand(OuterParameters.replace(call.body(), call.bindings()));
        });
  }

  /**
   * Computes each volatile key that holds a call once, for the grouping and for the results.
   *
   * <pre>
   * Aggregate f(rand()), count(*)      Aggregate key, count(*)
   * +- input                       =>  +- Project *, f(rand()) AS key
   *                                       +- input
   * </pre>
   */
  private Aggregate withStableKeys(Aggregate aggregate) {
    Map<Expression, Alias> keys = new LinkedHashMap<>();
    for (Expression key : Scala.list(aggregate.groupingExpressions())) {
      if (!key.deterministic() && Trees.contains(key, SubqueryScalar.class)) {
        keys.put(key, Nodes.alias(key, "key"));
      }
    }
    if (keys.isEmpty()) {
      return aggregate;
    }
    LogicalPlan input = place(Nodes.withColumns(aggregate.child(), List.copyOf(keys.values())));
    return (Aggregate)
        aggregate
            .mapExpressions(
                each ->
                    Trees.replace(
                        each,
                        keys::containsKey,
                        key -> Objects.requireNonNull(keys.get(key)).toAttribute()))
            .withNewChildren(Scala.seq(List.of(input)));
  }

  /**
   * Calls on the results of an aggregation go above it, and calls on its input go below.
   *
   * <pre>
   * Aggregate f(sum(g(x)))      Project f(result)
   * +- input                =>  +- Aggregate sum(found) AS result
   *                                +- Project *, g(x) AS found
   *                                   +- input
   * </pre>
   */
  private LogicalPlan placeAround(Aggregate aggregate) {
    Map<Expression, NamedExpression> results = new LinkedHashMap<>();
    List<NamedExpression> columns =
        Scala.list(aggregate.aggregateExpressions()).stream()
            .map(column -> (NamedExpression) overResults((Expression) column, aggregate, results))
            .toList();
    LogicalPlan inner = NodeShim.withResults(aggregate, List.copyOf(results.values()));
    return place(Nodes.project(columns, new Lifting(inner, this).result()));
  }

  private static Expression overResults(
      Expression expression, Aggregate aggregate, Map<Expression, NamedExpression> results) {
    if (expression instanceof Attribute column) {
      results.put(column, column);
      return column;
    }
    if (expression instanceof AggregateExpression
        || (!(expression instanceof Alias)
            && aggregate.groupingExpressions().exists(expression::semanticEquals))) {
      return results
          .computeIfAbsent(expression, value -> Nodes.alias(value, "result"))
          .toAttribute();
    }
    return expression.mapChildren(child -> overResults(child, aggregate, results));
  }
}
