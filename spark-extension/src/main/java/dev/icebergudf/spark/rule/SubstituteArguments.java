package dev.icebergudf.spark.rule;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.Costs;
import dev.icebergudf.spark.expression.NullableElements;
import dev.icebergudf.spark.expression.RepeatedHour;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * Puts arguments into the body wherever that repeats no real work and cannot be observed, so that
 * the optimizer sees the SQL written out in full. As an optimizer rule, it catches the arguments
 * that have since become constants or columns.
 *
 * <pre>
 * bind x = a + 1 in x * x   =>  (a + 1) * (a + 1)
 * bind x = rand() in x * x      stays as it is
 * </pre>
 */
final class SubstituteArguments extends Rule<LogicalPlan> {
  /** The nodes that copies of one argument may add. A fixed allowance keeps growth linear. */
  private static final int ALLOWANCE = 48;

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.containsPattern(BoundScalar.PATTERN)
        ? plan.mapChildren(this::apply).mapExpressions(SubstituteArguments::in)
        : plan;
  }

  static Expression in(Expression expression) {
    return Trees.transformUp(
        expression,
        BoundScalar.PATTERN,
        node ->
            node instanceof BoundScalar call
                ? simplify(call)
                : NullableElements.unwrap(RepeatedHour.unwrap(node)));
  }

  private static Expression simplify(BoundScalar call) {
    Multiset<ArgumentVariable> uses = usesIn(call.body());
    Map<ArgumentVariable, Expression> substituted = new HashMap<>();
    List<ArgumentVariable> variables = new ArrayList<>();
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < call.variables().size(); i++) {
      ArgumentVariable variable = call.variables().get(i);
      Expression argument = call.arguments().get(i);
      if (isSubstitutable(argument, uses.count(variable))) {
        substituted.put(variable, argument);
      } else {
        variables.add(variable);
        arguments.add(argument);
      }
    }
    Expression body = BoundScalar.substitute(call.body(), substituted);
    return variables.isEmpty()
        ? body
        : bindNarrowly(
            body, variables, part -> new BoundScalar(call.function(), variables, arguments, part));
  }

  /** Leaves outside the binding those ends of a conjunction that can be pushed down alone. */
  private static Expression bindNarrowly(
      Expression body, List<ArgumentVariable> variables, UnaryOperator<Expression> bind) {
    if (body instanceof And and) {
      if (Collections.disjoint(usesIn(and.left()), variables)) {
        return new And(and.left(), bindNarrowly(and.right(), variables, bind));
      }
      if (Collections.disjoint(usesIn(and.right()), variables)) {
        return new And(bindNarrowly(and.left(), variables, bind), and.right());
      }
    }
    return bind.apply(body);
  }

  private static Multiset<ArgumentVariable> usesIn(Expression body) {
    Multiset<ArgumentVariable> uses = HashMultiset.create();
    count(body, 1, List.of(), uses);
    return uses;
  }

  private static void count(
      Expression node, int weight, List<ArgumentVariable> hidden, Multiset<ArgumentVariable> uses) {
    if (node instanceof ArgumentVariable variable) {
      uses.add(variable, hidden.contains(variable) ? 0 : weight);
    } else if (node instanceof BoundScalar call) {
      call.arguments().forEach(argument -> count(argument, weight, hidden, uses));
      count(
          call.body(),
          weight,
          Stream.concat(hidden.stream(), call.variables().stream()).toList(),
          uses);
    } else {
      // One use in a lambda is many evaluations.
      int inner = node instanceof LambdaFunction ? 2 : weight;
      Scala.list(node.children()).forEach(child -> count(child, inner, hidden, uses));
    }
  }

  private static boolean isSubstitutable(Expression argument, int uses) {
    if (uses == 0) {
      return true;
    }
    if (!argument.deterministic()) {
      return false;
    }
    Expression uncast = argument instanceof Cast cast ? cast.child() : argument;
    return uses == 1 || spend(uncast, 1) >= 0 || spend(argument, 1 + ALLOWANCE / (uses - 1)) >= 0;
  }

  /** What is left of a number of nodes after an expression; negative if it is large or costly. */
  private static int spend(Expression node, int nodes) {
    if (nodes <= 0 || !Costs.isCheap(node)) {
      return -1;
    }
    int left = nodes - 1;
    for (Expression child : Scala.list(node.children())) {
      left = spend(child, left);
    }
    return left;
  }
}
