package dev.icebergudf.trino.inliner.ir;

import static io.trino.metadata.OperatorNameUtil.isOperatorName;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Case;
import io.trino.sql.ir.Cast;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.FieldReference;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Lambda;
import io.trino.sql.ir.Reference;
import java.util.Set;

/** Rough figures for the time that an expression takes on one row. An addition costs one. */
public final class Costs {
  /** To box a value and pass it to a lambda. */
  static final int BINDING = 16;

  private static final int MATH_FUNCTION = 12;

  /** Any call on text, a long decimal or a nested value, which allocates or loops. */
  private static final int OBJECT_FUNCTION = 32;

  private static final Set<String> ONE_STEP_FUNCTIONS =
      Set.of("abs", "sign", "floor", "ceiling", "greatest", "least", "$not");

  /** A filter on one of these can be turned into a filter on its column. */
  private static final Set<String> UNWRAPPED_FUNCTIONS =
      Set.of("at_timezone", "date", "date_trunc", "year");

  private Costs() {}

  public static long of(Expression expression) {
    return IrUtils.preOrder(expression).mapToLong(Costs::own).sum();
  }

  /** True of a few steps on numbers, dates or times. */
  public static boolean isCheap(Expression expression) {
    return of(expression) < MATH_FUNCTION;
  }

  /** Whether a filter on the expression may prune, for which the optimizer must see it in place. */
  static boolean mayPrune(Expression expression) {
    return switch (expression) {
      case Cast cast -> mayPrune(cast.expression());
      case FieldReference field -> mayPrune(field.base());
      case Call call -> isUnwrapped(call) && call.arguments().stream().allMatch(Costs::mayPrune);
      case Case choice -> RebuiltRows.source(choice).filter(Costs::mayPrune).isPresent();
      default -> expression instanceof Reference || expression instanceof Constant;
    };
  }

  static boolean isUnwrapped(Call call) {
    return TrinoRelease.builtInName(call.function())
        .filter(UNWRAPPED_FUNCTIONS::contains)
        .isPresent();
  }

  private static long own(Expression node) {
    if (!(node instanceof Call || node instanceof Cast)) {
      return node instanceof Constant ? 0 : 1;
    }
    if (!isPrimitive(node) || !node.children().stream().allMatch(Costs::isPrimitive)) {
      return OBJECT_FUNCTION;
    }
    return node instanceof Call call
            && TrinoRelease.builtInName(call.function())
                .filter(name -> isOperatorName(name) || ONE_STEP_FUNCTIONS.contains(name))
                .isEmpty()
        ? MATH_FUNCTION
        : 1;
  }

  private static boolean isPrimitive(Expression node) {
    return !(node instanceof Lambda) && node.type().getJavaType().isPrimitive();
  }
}
