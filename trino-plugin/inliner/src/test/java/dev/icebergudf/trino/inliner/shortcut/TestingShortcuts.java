package dev.icebergudf.trino.inliner.shortcut;

import static dev.icebergudf.trino.inliner.ir.TestingIr.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.trino.inliner.contract.RuntimeFunction;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.Routines;
import dev.icebergudf.trino.inliner.ir.ShortcutPolicy;
import dev.icebergudf.trino.inliner.ir.TestingIr;
import io.trino.spi.function.FunctionId;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rewrites optimized expressions over the columns {@code a} and {@code b}, and looks into them. */
abstract class TestingShortcuts {
  private static final List<Long> VALUES = Arrays.asList(null, 0L, 1L, 7L, 55L, Long.MIN_VALUE);

  /** Trino's own catalog stands in for a function catalog, so no memo can run. */
  static final ShortcutPolicy USUAL = new ShortcutPolicy("system", false, false);

  static final ShortcutPolicy FORCED = new ShortcutPolicy("system", true, false);

  final IrContext context = TestingIr.context();

  Expression optimized(String sql) {
    return context.optimize(TestingIr.ir(sql));
  }

  /** A CASE of so many branches, each of which reads both values twice. */
  static String tiers(int branches, String first, String second) {
    return IntStream.range(1, branches)
        .mapToObj(
            i ->
                "WHEN %1$s < %3$d AND %2$s > %3$d THEN %1$s * %3$d + %2$s "
                    .formatted(first, second, i))
        .collect(Collectors.joining("", "CASE ", "ELSE -1 END"));
  }

  static List<Call> routines(Expression expression) {
    return calls(expression, Routines::isOurs);
  }

  static List<Call> memos(Expression expression) {
    return calls(expression, RuntimeFunction.MEMOIZE.id()::equals);
  }

  private static List<Call> calls(Expression expression, Predicate<FunctionId> wanted) {
    return IrUtils.preOrder(expression)
        .filter(node -> node instanceof Call call && wanted.test(call.function().functionId()))
        .map(Call.class::cast)
        .toList();
  }

  /** Requires the same value or the same error on rows with nulls, zeros and overflows. */
  static void assertSameAnswers(Expression rewritten, Expression original) {
    for (Long a : VALUES) {
      for (Long b : VALUES) {
        assertThat(evaluate(rewritten, a, b))
            .as("a = %s, b = %s", a, b)
            .isEqualTo(evaluate(original, a, b));
      }
    }
  }
}
