package dev.icebergudf.trino.inliner.ir;

import dev.icebergudf.trino.inliner.shim.BinaryComparison;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Array;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Coalesce;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Logical;
import io.trino.sql.ir.Row;
import io.trino.sql.ir.WhenClause;
import java.util.List;

/** Where and how often an expression reads one variable, or computes one value. */
public record VariableUses(Expression variable) {
  /** How often a lambda is taken to run. */
  private static final int LAMBDA_RUNS = 4;

  long count(Expression expression) {
    return IrUtils.preOrder(expression).filter(variable::equals).count();
  }

  public boolean any(Expression expression) {
    return IrUtils.preOrder(expression).anyMatch(variable::equals);
  }

  boolean anyInLambda(Expression expression) {
    return IrUtils.preOrder(expression).anyMatch(node -> node instanceof Lambda && any(node));
  }

  /**
   * Whether every row that evaluates the expression reads the variable.
   *
   * @param exactly whether to mind that Trino skips the rest of a call's arguments after a null
   */
  public boolean always(Expression expression, boolean exactly) {
    List<? extends Expression> parts = expression.children();
    if (expression.equals(variable)) {
      return true;
    }
    if (parts.isEmpty() || expression instanceof Lambda) {
      return false;
    }
    if (exactly && expression instanceof Call call) {
      return beforeAnyNull(call);
    }
    // Before Trino 482 a comparison is no call, and "a > b" is compiled as "b < a".
    BinaryComparison comparison = TrinoRelease.asComparison(expression).orElse(null);
    if (comparison != null) {
      return always(comparison.left(), exactly)
          || ((!exactly || isNeverNull(comparison.left())) && always(comparison.right(), exactly));
    }
    boolean readsAll =
        expression instanceof Call || expression instanceof Row || expression instanceof Array;
    return readsAll
        ? parts.stream().anyMatch(part -> always(part, exactly))
        : always(parts.getFirst(), exactly);
  }

  private boolean beforeAnyNull(Call call) {
    for (int i = 0; i < call.arguments().size(); i++) {
      Expression argument = call.arguments().get(i);
      if (always(argument, true)) {
        return true;
      }
      if (!call.function().functionNullability().isArgumentNullable(i) && !isNeverNull(argument)) {
        return false;
      }
    }
    return false;
  }

  private static boolean isNeverNull(Expression expression) {
    return expression instanceof Constant constant && constant.value() != null;
  }

  /** How often a row is likely to read the variable, if each test settles a quarter of the rows. */
  public double expected(Expression expression) {
    if (expression.equals(variable)) {
      return 1;
    }
    return switch (expression) {
      case Lambda lambda -> LAMBDA_RUNS * expected(lambda.body());
      case Case choice -> {
        double rest = expected(choice.defaultValue());
        for (WhenClause clause : choice.whenClauses().reversed()) {
          rest = expected(clause.getOperand()) + (expected(clause.getResult()) + 3 * rest) / 4;
        }
        yield rest;
      }
      case Logical logical -> expectedInTurn(logical.terms());
      case Coalesce coalesce -> expectedInTurn(coalesce.operands());
      default -> expression.children().stream().mapToDouble(this::expected).sum();
    };
  }

  private double expectedInTurn(List<Expression> terms) {
    double rest = 0;
    for (Expression term : terms.reversed()) {
      rest = expected(term) + rest * 3 / 4;
    }
    return rest;
  }
}
