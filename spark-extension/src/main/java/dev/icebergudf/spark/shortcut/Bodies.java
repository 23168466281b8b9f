package dev.icebergudf.spark.shortcut;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.objects.InvokeLike;

/**
 * Tells which nodes of an optimized plan came from a body. A marker in the tree would stand in the
 * optimizer's way, but each node has an origin, which a rule passes on to what it makes of the
 * node. A wrong guess here costs only time.
 */
final class Bodies {
  private Bodies() {}

  /** The function whose body a node is from. */
  static Optional<String> owner(Expression node) {
    Optional<String> own = written(node);
    // A lazy replacement has no origin, and a CASE takes that of an operator pushed into it.
    if (own.isEmpty() && (node instanceof InvokeLike || node instanceof CaseWhen)) {
      return Scala.list(node.children()).stream()
          .flatMap(child -> written(child).stream())
          .findFirst();
    }
    return own;
  }

  static boolean anyIn(Expression root) {
    return root.exists(node -> written(node).isPresent());
  }

  /** Whether a node gives a value for a row, and its operator looks for no form in it. */
  static boolean isValue(Expression node) {
    return node.children().nonEmpty()
        && !(node instanceof Alias
            || node instanceof Unevaluable
            || node instanceof AggregateFunction
            || node instanceof Generator
            || node instanceof LambdaFunction);
  }

  private static Optional<String> written(Expression node) {
    return NodeShim.functionOf(node.origin());
  }
}
