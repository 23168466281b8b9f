package dev.icebergudf.trino.inliner.shortcut;

import static dev.icebergudf.trino.inliner.ir.TestingIr.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.TestingIr;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.DeterminismEvaluator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlinerTest extends TestingShortcuts {
  private final Outliner outliner = new Outliner(context, USUAL);

  @ParameterizedTest
  @ValueSource(strings = {"a * 2 + b", "(a + 1) * (a + 1)", "IF(a > b, a * 3, b - a)"})
  void aSmallExpressionIsLeft(String sql) {
    Expression small = optimized(sql);

    assertThat(outliner.rewrite(small)).isEqualTo(small);
  }

  @Test
  void callsOfOneBodyShareOneRoutine() {
    Expression sum =
        optimized(
            String.join(
                " + ", tiers(10, "(a + 1)", "b"), tiers(10, "(a + 2)", "b"), tiers(10, "b", "a")));

    Expression outlined = outliner.rewrite(sum);

    List<Call> calls = routines(outlined);
    assertThat(calls).hasSize(3);
    assertThat(calls.stream().map(Call::function).distinct()).hasSize(1);
    assertThat(calls.getFirst().arguments()).containsExactly(optimized("a + 1"), optimized("b"));
    assertSameAnswers(outlined, sum);
  }

  @Test
  void noMethodGrowsWithTheNumberOfCalls() {
    Expression sum =
        optimized(
            IntStream.range(0, 60)
                .mapToObj(i -> tiers(10, "(a % " + (i + 2) + ")", "b"))
                .collect(Collectors.joining(" + ")));

    Expression outlined = outliner.rewrite(sum);

    assertThat(IrContext.size(outlined)).isLessThan(50);
    assertSameAnswers(outlined, sum);
  }

  @Test
  void aCaseThatNoMethodCouldHoldIsDivided() {
    Expression huge = optimized(tiers(900, "a", "b"));

    assertSameAnswers(outliner.rewrite(huge), huge);
  }

  @Test
  void aRepeatedValueIsComputedOnce() {
    Expression band =
        optimized("CASE WHEN abs(a - b) < 5 THEN 0 WHEN abs(a - b) < 9 THEN abs(a - b) END");

    Expression outlined = outliner.rewrite(band);

    assertThat(calls("abs", outlined)).isEqualTo(1);
    assertSameAnswers(outlined, band);
  }

  @Test
  void anExpressionThatIsLargeOnlyByItsRepeatsNeedsNoRoutine() {
    Expression repeats =
        optimized("IF(abs(%1$s) = 0, a, %1$s * b - %1$s)".formatted(tiers(3, "a", "b")));

    Expression outlined = outliner.rewrite(repeats);

    assertThat(outliner.isWorthAMethod(IrContext.size(repeats))).isTrue();
    assertThat(routines(outlined)).isEmpty();
    assertSameAnswers(outlined, repeats);
  }

  @Test
  void aBoundArgumentLosesItsLambdas() {
    Expression bound =
        context.optimize(TestingIr.call("x * x * x + b", "length(CAST(100 / a AS varchar))"));

    Expression outlined = outliner.rewrite(bound);

    assertThat(calls("reduce", bound)).isEqualTo(1);
    assertThat(calls("reduce", outlined)).isZero();
    assertThat(calls("length", outlined)).isEqualTo(1);
    assertSameAnswers(outlined, bound);
  }

  @Test
  void volatileValuesAreNotShared() {
    Expression draws = optimized("abs(random(a) - b) * abs(random(a) - b)");

    assertThat(outliner.rewrite(draws)).isEqualTo(draws);
  }

  @Test
  void aRoutineThatVariesSaysSo() {
    Expression outlined = outliner.rewrite(optimized(tiers(10, "random(a)", "b")));

    assertThat(routines(outlined)).hasSize(1);
    assertThat(DeterminismEvaluator.isDeterministic(outlined)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "IF(a <> 0, abs(100 / a) * abs(100 / a), abs(b))",
        "IF(b > 0, abs(100 / a), 0) + IF(b > 1, abs(100 / a), 0)",
        "coalesce(b, abs(100 / a) + abs(100 / a))",
        "a = 0 OR abs(100 / a) > 3 OR abs(100 / a) < b OR b % 2 = 0 OR b % 3 = 0 OR b % 5 = 0",
        "coalesce(try(abs(100 / a) * abs(100 / a)), -1)",
        "CASE a % 3 WHEN 0 THEN abs(b % 5) WHEN b % 2 THEN abs(b % 5) * abs(b % 5) END",
        "abs(a % 9) BETWEEN abs(b % 5) AND abs(b % 5) + abs(a % 9)",
        "a % 7 IN (abs(b % 5) * abs(b % 5), abs(b % 5), 0)",
        "reduce(ARRAY[a % 5, b % 5], b % 3, (s, e) -> s + abs(e - a % 2) * abs(e - a % 2), s -> s)"
      })
  void answersAndErrorsStayWhateverIsOutlined(String sql) {
    Expression original = optimized(sql);

    assertSameAnswers(new Outliner(context, FORCED).rewrite(original), original);
  }
}
