package dev.icebergudf.spark.shortcut;

import dev.icebergudf.engine.run.Shortcut;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.expression.BoundScalar;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Outlines the calls, and the expressions that hold them, in an operator whose code would be too
 * long.
 *
 * <pre>
 * Project f(a) + f(b), c  =&gt;  Project outlined(outlined(f(a)) + outlined(f(b))), c
 * </pre>
 */
final class Outliner {
  /** An operation takes some 30 bytes, and the stage's method also has the other operators. */
  private static final int MAX_OPERATIONS = 150;

  /** It would take more code to call a smaller expression. */
  private static final int MIN_OPERATIONS = 3;

  private final int least;

  private Outliner(int least) {
    this.least = least;
  }

  static SparkPlan rewrite(SparkPlan operator) {
    if (Shortcut.OUTLINE.isForced()) {
      return operator.mapExpressions(new Outliner(1)::inTerms);
    }
    int operations =
        Scala.list(operator.expressions()).stream().mapToInt(Outliner::operations).sum();
    return operations > MAX_OPERATIONS
        ? operator.mapExpressions(new Outliner(MIN_OPERATIONS)::inTerms)
        : operator;
  }

  static boolean fitsOneMethod(Expression body) {
    return operations(body) <= MAX_OPERATIONS;
  }

  /** A filter takes its terms one by one, and reads no column for those after one that fails. */
  private Expression inTerms(Expression node) {
    if (!Bodies.isValue(node) || node instanceof And) {
      return node.mapChildren(this::inTerms);
    }
    // The outer method keeps short what the stage's own has for each column.
    return Bodies.anyIn(node) && operations(node) >= least ? new Outlined(calls(node)) : node;
  }

  /** It stops at whatever binds a variable, whose value might be out of another method's reach. */
  private Expression calls(Expression node) {
    if (node instanceof BoundScalar || (Bodies.isValue(node) && Bodies.owner(node).isPresent())) {
      return operations(node) >= least ? new Outlined(node) : node;
    }
    return node instanceof LambdaFunction ? node : node.mapChildren(this::calls);
  }

  /** Counts what is in the node's own method. */
  private static int operations(Expression node) {
    List<Expression> parts =
        node instanceof Outlined call ? call.arguments() : Scala.list(node.children());
    return (Bodies.isValue(node) ? 1 : 0) + parts.stream().mapToInt(Outliner::operations).sum();
  }
}
