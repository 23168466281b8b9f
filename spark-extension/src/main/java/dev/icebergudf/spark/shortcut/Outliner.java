package dev.icebergudf.spark.shortcut;

import dev.icebergudf.engine.run.Shortcut;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Outlines the expressions that hold calls, in an operator whose code would be too long.
 *
 * <pre>
 * Project f(a) + f(b) AS total, c  =&gt;  Project outlined(f(a) + f(b)) AS total, c
 * </pre>
 */
final class Outliner {
  /** An operation takes some 30 bytes, and the stage's method also has the other operators. */
  private static final int MAX_OPERATIONS = 150;

  /** It would take more code to call a smaller expression. */
  private static final int MIN_OPERATIONS = 3;

  private Outliner() {}

  static SparkPlan rewrite(SparkPlan operator) {
    if (Shortcut.OUTLINE.isForced()) {
      return operator.mapExpressions(each -> outline(each, 1));
    }
    int operations =
        Scala.list(operator.expressions()).stream().mapToInt(Outliner::operations).sum();
    return operations > MAX_OPERATIONS
        ? operator.mapExpressions(each -> outline(each, MIN_OPERATIONS))
        : operator;
  }

  /** A filter takes its terms one by one, and reads no column for those after one that fails. */
  private static Expression outline(Expression node, int least) {
    if (!Bodies.isValue(node) || node instanceof And) {
      return node.mapChildren(child -> outline(child, least));
    }
    return operations(node) >= least && Bodies.anyIn(node) ? new Outlined(node) : node;
  }

  private static int operations(Expression root) {
    return Trees.count(root, Bodies::isValue);
  }
}
