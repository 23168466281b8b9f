package dev.icebergudf.trino.inliner.shortcut;

import dev.icebergudf.trino.inliner.ir.Operands;
import dev.icebergudf.trino.inliner.shim.LetBinding;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Bind;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.In;
import io.trino.sql.ir.Lambda;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Takes apart an optimized expression, whose lambdas are closed. */
final class Parts {
  private Parts() {}

  /**
   * The same node, with each operand rewritten, and the body of each lambda that it passes to a
   * function. Two kinds of part are left, which Trino compiles around a local variable that a
   * rewritten part could overwrite: the lambdas that test a simple CASE, and the list of an IN.
   */
  static Expression rewrite(
      Expression node, UnaryOperator<Expression> operands, UnaryOperator<Expression> lambdaBodies) {
    if (node instanceof In in) {
      return new In(operands.apply(in.value()), in.valueList());
    }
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

  private static boolean isFunction(Expression node) {
    return node instanceof Lambda || node instanceof Bind;
  }

  /** The parts that have the same variables as the node: all but the body of a lambda or a Let. */
  static List<? extends Expression> inScope(Expression node) {
    if (node instanceof Lambda) {
      return List.of();
    }
    Optional<LetBinding> let = TrinoRelease.asBinding(node);
    return let.isPresent() ? List.of(let.get().value()) : node.children();
  }

  static Set<Symbol> variables(Expression node) {
    return SymbolsExtractor.extractUnique(node);
  }
}
