package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.Branches;
import dev.icebergudf.spark.expression.OuterParameters;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.DeleteFromTable;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MergeIntoTable;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.UpdateTable;

/**
 * Puts the bodies of {@link SubqueryScalar}s where Spark can run a subquery. That is in the call's
 * place if a projection or a filter passes it columns, and otherwise in a projection below the
 * operator.
 */
final class SubqueryPlacement {
  private boolean placedAny;

  boolean hasPlacedAny() {
    return placedAny;
  }

  /** The operator with none of these calls in its own expressions, unless it is too early. */
  LogicalPlan place(LogicalPlan operator) {
    if (!Trees.holds(operator, SubqueryScalar.class) || awaitsRewrite(operator)) {
      return operator;
    }
    placedAny = true;
    if (operator instanceof Command) {
      return operator.mapExpressions(SubqueryPlacement::inCommand);
    }
    if (operator instanceof Aggregate aggregate) {
      return placeAround(aggregate);
    }
    if (operator instanceof Join join && join.joinType() instanceof InnerLike) {
      LogicalPlan product = NodeShim.withoutCondition(join);
      return place(new Filter(join.condition().get(), product));
    }
    return new Lifting(operator).result();
  }

  /** Spark 4.0 turns these into queries only after the last analyzer rule that can be added. */
  private static boolean awaitsRewrite(LogicalPlan operator) {
    return operator instanceof UpdateTable
        || operator instanceof DeleteFromTable
        || operator instanceof MergeIntoTable;
  }

  /** The condition of a DELETE, UPDATE or MERGE, which has no input to project from. */
  private static Expression inCommand(Expression condition) {
    return Trees.transformUp(
        condition,
        node -> {
          if (!(node instanceof SubqueryScalar call)) {
            return node;
          }
          if (call.children().exists(SubqueryExpression::hasSubquery)) {
            throw refuse(call, "a subquery as its argument in the condition of this statement");
          }
          return inCommand(OuterParameters.replace(call.body(), call.bindings()));
        });
  }

  /** Calls on the results of an aggregation go above it, and calls on its input go below. */
  private LogicalPlan placeAround(Aggregate aggregate) {
    Map<Expression, NamedExpression> results = new LinkedHashMap<>();
    List<NamedExpression> columns =
        Scala.list(aggregate.aggregateExpressions()).stream()
            .map(column -> (NamedExpression) overResults((Expression) column, aggregate, results))
            .toList();
    LogicalPlan inner = NodeShim.withResults(aggregate, List.copyOf(results.values()));
    return place(Nodes.project(columns, new Lifting(inner).result()));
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

  /**
   * Whether an argument must be computed below the call. A subquery takes only columns from
   * outside. The rest of the body may have the argument as it is written, to evaluate only where
   * needed.
   */
  private static boolean needsColumn(
      SubqueryScalar call, Attribute parameter, Expression argument) {
    if (argument instanceof Attribute) {
      return false;
    }
    return !argument.deterministic()
        || SubqueryScalar.holdsSubquery(argument)
        || call.body()
            .exists(
                node ->
                    node instanceof SubqueryExpression && node.references().contains(parameter));
  }

  private static RuntimeException refuse(SubqueryScalar call, String what) {
    return SparkErrors.refusal(
        call.overload().unsupported("its body has a subquery, so Spark cannot take " + what),
        call.origin());
  }

  /** Moves one operator's calls into projections over its inputs. */
  private final class Lifting {
    private final LogicalPlan operator;
    private final List<LogicalPlan> inputs;
    private final Map<List<Expression>, Attribute> lifted = new HashMap<>();

    Lifting(LogicalPlan operator) {
      this.operator = operator;
      this.inputs = new ArrayList<>(Scala.list(operator.children()));
    }

    LogicalPlan result() {
      boolean allowsSubqueries = operator instanceof Project || operator instanceof Filter;
      LogicalPlan result =
          operator
              .mapExpressions(each -> rewrite(each, List.of(), allowsSubqueries))
              .withNewChildren(Scala.seq(inputs));
      return result.output().size() == operator.output().size()
          ? result
          : Nodes.project(Scala.list(operator.output()), result);
    }

    /** Replaces the calls in an expression that is reached when all the conditions hold. */
    private Expression rewrite(Expression node, List<Expression> conditions, boolean inPlace) {
      if (!node.containsPattern(BoundScalar.PATTERN)) {
        return node;
      }
      List<Expression> children = new ArrayList<>();
      for (Expression child : Scala.list(node.children())) {
        List<Expression> reached = new ArrayList<>(conditions);
        reached.addAll(Branches.conditionsForNext(node, children));
        // Spark allows no subquery in a function that takes a lambda, or in another's argument.
        boolean allowed = !(node instanceof HigherOrderFunction || node instanceof SubqueryScalar);
        children.add(rewrite(child, reached, inPlace && allowed));
      }
      Expression rewritten = node.withNewChildren(Scala.seq(children));
      if (!(rewritten instanceof SubqueryScalar call)) {
        return rewritten;
      }
      if (inPlace
          && call.bindings().entrySet().stream()
              .noneMatch(each -> needsColumn(call, each.getKey(), each.getValue()))) {
        return rewrite(OuterParameters.replace(call.body(), call.bindings()), conditions, true);
      }
      return lift(call, conditions);
    }

    private Attribute lift(SubqueryScalar call, List<Expression> conditions) {
      int side =
          IntStream.range(0, inputs.size())
              .filter(i -> call.references().subsetOf(inputs.get(i).outputSet()))
              .findFirst()
              .orElseThrow(
                  () -> refuse(call, "a lambda variable, or columns of both sides of this join"));
      LogicalPlan input = inputs.get(side);
      Expression reached = Branches.allOf(conditions, input.outputSet());
      List<Expression> key = List.of(call.canonicalized(), reached.canonicalized());
      Attribute known = lifted.get(key);
      if (known != null && call.deterministic()) {
        return known;
      }
      List<Alias> computed = new ArrayList<>();
      Map<Attribute, Expression> columns = new HashMap<>(call.bindings());
      call.bindings()
          .forEach(
              (parameter, argument) -> {
                if (needsColumn(call, parameter, argument)) {
                  Alias value = Nodes.alias(Branches.onlyIf(reached, argument), parameter.name());
                  computed.add(value);
                  columns.put(parameter, value.toAttribute());
                }
              });
      Expression body = Branches.onlyIf(reached, OuterParameters.replace(call.body(), columns));
      Alias result = Nodes.alias(body, call.overload().identifier().name());
      LogicalPlan withResult =
          place(Nodes.withColumns(Nodes.withColumns(input, computed), List.of(result)));
      inputs.set(
          side, GuardCorrelation.watch(withResult, call.overload(), Scala.list(call.children())));
      lifted.put(key, result.toAttribute());
      return result.toAttribute();
    }
  }
}
