package dev.icebergudf.trino.inliner.ir;

import static io.trino.sql.ir.Booleans.TRUE;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Logical;
import java.util.Optional;

/**
 * Hides the volatile parts of an expanded call from Trino's optimizer. Up to Trino 483, that
 * evaluates a volatile condition twice (trinodb/trino 30993, 31086) or once for many rows (31121),
 * and takes two equal volatile calls for one (30509, 31149). This can go once no supported release
 * does so.
 *
 * <p>A shield is a lambda that runs once. Its variable is new, so no two shields are equal. The
 * deterministic terms of an AND stay outside, where they can prune:
 *
 * <pre>
 * day = d AND IF(random() &lt; p, a, b)   =&gt;   day = d AND shield(IF(shield(random()) &lt; p, a, b))
 * </pre>
 */
public record VolatileShield(IrContext context) {
  private static final String VARIABLE = "shield";

  public Expression apply(Expression expression) {
    if (!isVolatile(expression)) {
      return expression;
    }
    if (expression instanceof Logical logical && logical.operator() == Logical.Operator.AND) {
      return Operands.rewrite(expression, this::apply);
    }
    Expression inside = shieldCalls(expression);
    return inside instanceof Lambda || boundBy(inside).isPresent() ? inside : shield(inside);
  }

  private Expression shieldCalls(Expression expression) {
    if (!isVolatile(expression) || isShield(expression)) {
      return expression;
    }
    Expression rewritten = Operands.rewrite(expression, this::shieldCalls);
    return expression instanceof Call call && (isVolatileCall(call) || Costs.isUnwrapped(call))
        ? shield(rewritten)
        : rewritten;
  }

  private Expression shield(Expression expression) {
    return new ArgumentBinder(context)
        .apply(context.symbols().newSymbol(VARIABLE, TRUE.type()), TRUE, expression);
  }

  private static boolean isShield(Expression expression) {
    return boundBy(expression)
        .filter(lambda -> lambda.arguments().getFirst().name().startsWith(VARIABLE))
        .isPresent();
  }

  /** The last lambda of a call of {@code reduce}, which is how a value is bound. */
  private static Optional<Lambda> boundBy(Expression expression) {
    return expression instanceof Call call
            && TrinoRelease.builtInName(call.function()).equals(Optional.of("reduce"))
            && call.arguments().getLast() instanceof Lambda lambda
        ? Optional.of(lambda)
        : Optional.empty();
  }

  /** Whether two evaluations on one row may differ. */
  public static boolean isVolatile(Expression expression) {
    return IrUtils.preOrder(expression)
        .anyMatch(node -> node instanceof Call call && isVolatileCall(call));
  }

  /** Trino marks TRY as volatile only to keep it in its place. */
  private static boolean isVolatileCall(Call call) {
    return !call.function().deterministic()
        && !TrinoRelease.builtInName(call.function())
            .equals(Optional.of(TrinoRelease.TRY_FUNCTION));
  }
}
