package dev.icebergudf.spark.body;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.LineShim;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The arguments of a call that are the same on every row. They go into the body before it is
 * analyzed, so they add no level of correlation, and may stand where Spark needs a constant.
 *
 * <p>One that holds a subquery may read a CTE of the caller's, which the body's analysis would
 * miss. A variable stands in for it until that is over.
 */
final class ConstantArguments {

  /** An argument with more subqueries than this is most likely a chain of lookups. */
  private static final int MAX_REPEATED_SUBQUERIES = 2;

  private final Multiset<ArgumentVariable> copies = HashMultiset.create();
  private final Map<Integer, Expression> byPosition = new HashMap<>();
  private final Map<ArgumentVariable, Expression> subqueries = new HashMap<>();

  private ConstantArguments() {}

  static ConstantArguments of(ResolvedCall call, Predicate<Expression> isConstant) {
    ConstantArguments constants = new ConstantArguments();
    for (int i = 0; i < call.arguments().size(); i++) {
      Expression argument = call.arguments().get(i);
      if (SubqueryScalar.holdsSubquery(argument) && isSameOnEveryRow(argument)) {
        ArgumentVariable variable = call.variable(i);
        constants.byPosition.put(i, variable);
        constants.subqueries.put(variable, SubqueryScalar.ofArgument(call.overload(), argument));
      } else if (isConstant.test(argument)) {
        constants.byPosition.put(i, Constants.fold(argument));
      }
    }
    return constants;
  }

  /**
   * Expands a call with these constants. Copies of an argument would multiply along a chain of
   * lookups, so one that is large and was copied is passed as a column instead, if the body takes
   * one.
   *
   * @param expand analyzes the body with some constants, and restores them in it
   */
  <T> T expand(Function<ConstantArguments, T> expand, CallMeter meter) {
    T copied = expand.apply(this);
    ConstantArguments fewer = new ConstantArguments();
    fewer.subqueries.putAll(subqueries);
    fewer.byPosition.putAll(Maps.filterValues(byPosition, constant -> !multiplies(constant)));
    if (fewer.byPosition.size() == byPosition.size()) {
      return copied;
    }
    try {
      return expand.apply(fewer);
    } catch (ResolutionException e) {
      if (e.reason() != ResolutionException.Reason.INVALID_BODY) {
        throw e;
      }
      subqueries.forEach(
          (variable, argument) ->
              meter.countNodes(
                  (long) copies.count(variable) * SubqueryScalar.count(argument, node -> true)));
      return copied;
    }
  }

  private boolean multiplies(Expression constant) {
    Expression argument = subqueries.get(constant);
    return argument != null
        && copies.count(constant) > 1
        && SubqueryScalar.count(argument, SubqueryExpression.class::isInstance)
            > MAX_REPEATED_SUBQUERIES;
  }

  /** What the body is analyzed with, by the parameter's position. */
  Map<Integer, Expression> byPosition() {
    return byPosition;
  }

  /** An analyzed body with the subqueries in place of their variables. */
  LogicalPlan restore(LogicalPlan body) {
    return subqueries.isEmpty()
        ? body
        : body.mapChildren(this::restore).mapExpressions(this::restore);
  }

  Expression restore(Expression body) {
    if (subqueries.isEmpty()) {
      return body;
    }
    return Trees.transformUp(
        body,
        node -> {
          if (node instanceof SubqueryExpression subquery) {
            return subquery.withNewPlan(restore(subquery.plan()));
          }
          if (node instanceof SubqueryScalar call) {
            return call.withBody(restore(call.body()));
          }
          if (node instanceof ArgumentVariable variable && subqueries.containsKey(variable)) {
            copies.add(variable);
            return subqueries.get(variable);
          }
          return node;
        });
  }

  /** False where that is not certain, as for a lambda. */
  static boolean isSameOnEveryRow(Expression node) {
    // The value behind a reference, as in NULLIF or BETWEEN, is another child of the same argument.
    if (node.foldable()
        || node instanceof ArgumentVariable
        || LineShim.isCommonExpressionRef(node)) {
      return true;
    }
    if (!node.deterministic()
        || node instanceof AggregateExpression
        || node instanceof WindowExpression
        || node instanceof UserDefinedExpression) {
      return false;
    }
    // A subquery's children are the columns that it takes from outside.
    boolean mayHaveNoChildren =
        node instanceof SubqueryExpression || node instanceof SubqueryScalar;
    return (mayHaveNoChildren || node.children().nonEmpty())
        && node.children().forall(ConstantArguments::isSameOnEveryRow);
  }
}
