package dev.icebergudf.trino.inliner.ir;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.sql.ir.Booleans.NULL_BOOLEAN;
import static io.trino.sql.ir.IrExpressions.ifExpression;
import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Cast;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.In;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.IsNull;
import io.trino.sql.ir.Logical;
import java.util.ArrayList;
import java.util.List;

/**
 * Enforces {@code on-null-input: return-null}. The plain way, a CASE around the body, hides a
 * filter from the optimizer, so it is left out where the body gives NULL anyway.
 *
 * <pre>
 * coalesce(x, 0)    =&gt;    IF(x IS NULL, NULL, coalesce(x, 0))
 * x &gt; 1             =&gt;    x &gt; 1
 * </pre>
 */
public record NullGuard(IrContext context) {
  private static final int MAX_TERM_SIZE = 16;

  /** Takes the body, and its arguments, which must be deterministic. */
  public Expression apply(Expression body, List<Expression> arguments) {
    Constant nothing = new Constant(body.type(), null);
    List<Expression> checks = new ArrayList<>();
    for (Expression argument : arguments) {
      if (argument instanceof Constant constant) {
        if (constant.value() == null) {
          return nothing;
        }
      } else if (!propagatesNull(argument, body)) {
        checks.add(new IsNull(argument));
      }
    }
    if (checks.isEmpty()) {
      return body;
    }
    Expression guarded = ifExpression(IrUtils.or(checks), nothing, body);
    return body.type().equals(BOOLEAN) ? withFilters(guarded, body) : guarded;
  }

  /**
   * Repeats a predicate's simple terms outside its guard, as {@code guarded AND (term OR NULL)}.
   * That never changes the result, and Trino derives the same domain from it as from the term.
   */
  private Expression withFilters(Expression guarded, Expression body) {
    List<Expression> conjuncts = new ArrayList<>(List.of(guarded));
    for (Expression term : IrUtils.extractConjuncts(body)) {
      if (IrContext.size(term) <= MAX_TERM_SIZE
          && isDeterministic(term)
          && !context.mayFail(term)) {
        conjuncts.add(IrUtils.combineDisjuncts(term, NULL_BOOLEAN));
      }
    }
    return IrUtils.and(conjuncts);
  }

  /** Whether an expression comes to NULL, without failing, whenever an argument is NULL. */
  public boolean propagatesNull(Expression argument, Expression expression) {
    if (expression.equals(argument)) {
      return true;
    }
    if (expression instanceof Call call) {
      return propagatesNull(argument, call);
    }
    if (TrinoRelease.strictOperands(expression).stream()
        .anyMatch(operand -> propagatesNull(argument, operand))) {
      return expression.children().stream()
          .allMatch(child -> propagatesNull(argument, child) || !context.mayFail(child));
    }
    if (expression instanceof In in) {
      return propagatesNull(argument, in.value())
          && in.valueList().stream().noneMatch(item -> context.mayFail(item));
    }
    if (expression instanceof Cast
        || expression instanceof FieldReference
        || expression instanceof Logical) {
      return expression.children().stream().allMatch(child -> propagatesNull(argument, child));
    }
    return false;
  }

  private boolean propagatesNull(Expression argument, Call call) {
    boolean skipped = false;
    for (int i = 0; i < call.arguments().size(); i++) {
      Expression operand = call.arguments().get(i);
      if (propagatesNull(argument, operand)) {
        skipped |= !call.function().functionNullability().isArgumentNullable(i);
      } else if (context.mayFail(operand)) {
        return false;
      }
    }
    return skipped;
  }
}
