package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.Branches;
import dev.icebergudf.spark.expression.OuterParameters;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.subquery.Barrier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * Replaces the {@link SubqueryScalar}s of one operator with their bodies. What cannot stay in the
 * operator goes into a projection over its input: an argument that a subquery must take as a
 * column, and a subquery where Spark allows none.
 *
 * <pre>
 * Sort IF(c, f(x + 1), 0)      Sort IF(c, 2 * found, 0)
 * +- input                 =>  +- Project *, (SELECT ... k = outer(p)) AS found
 *                                 +- Project *, IF(c, x + 1, null) AS p
 *                                    +- input
 * </pre>
 */
final class Lifting {
  private final LogicalPlan operator;
  private final SubqueryPlacement placement;
  private final List<LogicalPlan> inputs;
  private final Map<Expression, Expression> lifted = new HashMap<>();
  private boolean leftAnyInPlace;

  Lifting(LogicalPlan operator, SubqueryPlacement placement) {
    this.operator = operator;
    this.placement = placement;
    this.inputs = new ArrayList<>(Scala.list(operator.children()));
  }

  LogicalPlan result() {
    // A condition with an outer reference becomes a join's, where Spark runs no subquery.
    boolean allowsSubqueries =
        operator instanceof Project
            || (operator instanceof Filter && !Trees.holds(operator, OuterReference.class));
    LogicalPlan rewritten =
        operator.mapExpressions(each -> rewrite(each, List.of(), allowsSubqueries));
    LogicalPlan wider = rewritten.withNewChildren(Scala.seq(inputs));
    LogicalPlan result = leftAnyInPlace ? placement.repair(wider) : wider;
    return result.output().size() == operator.output().size()
        ? result
        : Nodes.project(Scala.list(operator.output()), result);
  }

  /** Replaces the calls in an expression that is reached when all the conditions hold. */
  private Expression rewrite(Expression node, List<Expression> conditions, boolean inPlace) {
    if (!node.containsPattern(BoundScalar.PATTERN)) {
      return node;
    }
    if (node instanceof SubqueryScalar call) {
      return expand(call, conditions, inPlace);
    }
    List<Expression> written = Scala.list(node.children());
    // A condition is copied to guard a later argument, and a copy of a subquery would run again.
    int guarded = Branches.isConditional(node) ? lastToNeedColumn(written) : -1;
    // Spark allows no subquery in a function that takes a lambda.
    boolean allowed = inPlace && !(node instanceof HigherOrderFunction);
    List<Expression> children = new ArrayList<>();
    for (Expression child : written) {
      List<Expression> reached = new ArrayList<>(conditions);
      reached.addAll(Branches.conditionsForNext(node, children));
      children.add(rewrite(child, reached, allowed && children.size() >= guarded));
    }
    return node.withNewChildren(Scala.seq(children));
  }

  private Expression expand(SubqueryScalar call, List<Expression> conditions, boolean inPlace) {
    placement.note(call);
    leftAnyInPlace |= inPlace;
    if (inPlace && !needsColumns(call)) {
      return rewrite(OuterParameters.replace(call.body(), call.bindings()), conditions, true);
    }
    int side = sideOf(call);
    List<Expression> reached = Branches.repeatable(conditions, inputs.get(side).outputSet());
    Expression key = Branches.inTurn(reached, call).canonicalized();
    Expression known = lifted.get(key);
    if (known != null && call.deterministic()) {
      return known;
    }
    Map<Attribute, Expression> arguments = call.bindings();
    arguments.replaceAll(
        (parameter, argument) ->
            needsColumn(call, parameter, argument)
                ? lift(guarded(argument, reached), parameter.name(), call, side)
                : argument);
    Expression body = OuterParameters.replace(call.body(), arguments);
    if (inPlace) {
      return rewrite(body, conditions, true);
    }
    Expression rest =
        Trees.replace(body, Trees::isSubquery, each -> liftSubquery(each, call, side));
    Expression result = rewrite(SubstituteArguments.in(rest), conditions, false);
    lifted.put(key, result);
    return result;
  }

  /**
   * An argument that is the same on every row is not guarded by the outer query's columns. That
   * would make a lookup by a key one for which Spark reads the outer rows twice.
   */
  private static Expression guarded(Expression argument, List<Expression> conditions) {
    boolean isConstant =
        argument.deterministic()
            && argument.references().isEmpty()
            && !SubExprUtils.containsOuter(argument);
    return Branches.inTurn(
        conditions.stream()
            .filter(each -> !(isConstant && SubExprUtils.containsOuter(each)))
            .toList(),
        argument);
  }

  private int sideOf(SubqueryScalar call) {
    return IntStream.range(0, inputs.size())
        .filter(i -> call.references().subsetOf(inputs.get(i).outputSet()))
        .findFirst()
        .orElseThrow(
            () -> refuse(call, "a lambda variable, or columns of both sides of this join"));
  }

  private Attribute liftSubquery(Expression subquery, SubqueryScalar call, int side) {
    Attribute result = lift(subquery, call.overload().identifier().name(), call, side);
    if (!(operator instanceof Filter)) {
      return result;
    }
    // Pushed through the projection, the filter would get a copy of the subquery.
    inputs.set(side, Barrier.over(inputs.get(side), result));
    return inputs.get(side).output().last();
  }

  private Attribute lift(Expression value, String name, SubqueryScalar call, int side) {
    Alias column = Nodes.alias(value, name);
    LogicalPlan projection = Nodes.withColumns(inputs.get(side), List.of(column));
    LogicalPlan placed =
        Trees.contains(value, SubqueryScalar.class)
            ? placement.place(projection)
            : placement.repair(projection);
    inputs.set(side, CallTags.tag(placed, call.overload(), List.of(value)));
    return column.toAttribute();
  }

  private static int lastToNeedColumn(List<Expression> children) {
    int last = children.size() - 1;
    while (last >= 0
        && !children
            .get(last)
            .exists(
                node ->
                    node instanceof SubqueryScalar call
                        && (needsColumns(call)
                            || Trees.contains(call.body(), SubqueryScalar.class)))) {
      last--;
    }
    return last;
  }

  private static boolean needsColumns(SubqueryScalar call) {
    return call.bindings().entrySet().stream()
        .anyMatch(each -> needsColumn(call, each.getKey(), each.getValue()));
  }

  /**
   * Whether an argument must be computed below the call. A subquery evaluates what it takes from
   * outside for every row, so it may have only what cannot fail. The rest of the body may have the
   * argument as it is written, to evaluate only where needed.
   */
  private static boolean needsColumn(
      SubqueryScalar call, Attribute parameter, Expression argument) {
    if (argument instanceof Attribute
        || (argument instanceof Cast cast
            && cast.child() instanceof Attribute column
            && Cast.canUpCast(column.dataType(), cast.dataType()))) {
      return false;
    }
    return !argument.deterministic()
        || SubqueryScalar.holdsSubquery(argument)
        || call.body()
            .exists(node -> Trees.isSubquery(node) && node.references().contains(parameter));
  }

  static RuntimeException refuse(SubqueryScalar call, String what) {
    return SparkErrors.refusal(
        call.overload().unsupported("its body has a subquery, so Spark cannot take " + what),
        call.origin());
  }
}
