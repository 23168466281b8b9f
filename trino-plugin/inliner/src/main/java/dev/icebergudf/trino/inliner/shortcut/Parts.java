package dev.icebergudf.trino.inliner.shortcut;

import dev.icebergudf.trino.inliner.ir.Operands;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Bind;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.Lambda;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Takes apart an optimized expression, whose lambdas are closed. */
final class Parts {
  private Parts() {}

  /**
   * The same node, with each operand rewritten, and the body of each lambda that it passes to a
   * function. The lambdas that test a simple CASE are left, since Trino compiles those in place.
   */
  static Expression rewrite(
      Expression node, UnaryOperator<Expression> operands, UnaryOperator<Expression> lambdaBodies) {
    return Operands.rewrite(
        node,
        part -> {
          if (!isFunction(part)) {
            return operands.apply(part);
          }
          return node instanceof Call ? rewriteFunction(part, operands, lambdaBodies) : part;
        });
  }

  private static Expression rewriteFunction(
      Expression function,
      UnaryOperator<Expression> captured,
      UnaryOperator<Expression> lambdaBodies) {
    return function instanceof Lambda
        ? Operands.rewrite(function, lambdaBodies)
        : Operands.rewrite(
            function,
            part ->
                part instanceof Lambda
                    ? Operands.rewrite(part, lambdaBodies)
                    : captured.apply(part));
  }

  static boolean isFunction(Expression node) {
    return node instanceof Lambda || node instanceof Bind;
  }

  /** Whether a node has variables of its own, so that its parts mean nothing outside it. */
  static boolean opensScope(Expression node) {
    return isFunction(node) || TrinoRelease.asBinding(node).isPresent();
  }

  static Set<Symbol> variables(Expression node) {
    return SymbolsExtractor.extractUnique(node);
  }
}
