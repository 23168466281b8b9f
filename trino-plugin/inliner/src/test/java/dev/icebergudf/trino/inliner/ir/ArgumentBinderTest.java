package dev.icebergudf.trino.inliner.ir;

import static dev.icebergudf.trino.inliner.ir.TestingIr.call;
import static dev.icebergudf.trino.inliner.ir.TestingIr.calls;
import static dev.icebergudf.trino.inliner.ir.TestingIr.evaluate;
import static dev.icebergudf.trino.inliner.ir.TestingIr.ir;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentBinderTest {
  /** Three where {@code a} is one, and an error where it is zero. */
  private static final String COSTLY = "length(CAST(100 / a AS varchar))";

  @Test
  void anArgumentUsedOnceIsWrittenInPlace() {
    assertThat(call("x + b", "abs(a)")).isEqualTo(ir("abs(a) + b"));
  }

  @Test
  void aCheapArgumentIsCopied() {
    assertThat(call("x * x * x", "abs(a + b)"))
        .isEqualTo(ir("abs(a + b) * abs(a + b) * abs(a + b)"));
  }

  @Test
  void aCostlyArgumentIsEvaluatedOnce() {
    Expression cube = call("x * x * x", COSTLY);

    assertThat(calls("length", cube)).isEqualTo(1);
    assertThat(evaluate(cube, 1L, 0L)).isEqualTo(27L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "IF(y > 0, x * x * x, -1)",
        "CASE WHEN y = 0 THEN -1 WHEN x > 1 THEN x * x * x ELSE x END",
        "IF(y > 0 AND x > 1 AND x < 9 AND x <> 5, 27, -1)",
        "coalesce(nullif(y, 1) - 1, x * x * x)",
        "coalesce(try(x * x * x), -1)"
      })
  void aCostlyArgumentDoesNotFailWhereTheBodyDoesNotNeedIt(String body) {
    Expression guarded = call(body, COSTLY, "b");

    assertThat(evaluate(guarded, 0L, 0L)).isEqualTo(-1L);
    assertThat(evaluate(guarded, 1L, 1L)).isEqualTo(27L);
  }

  @Test
  void aBranchSharesWhatItAlwaysNeeds() {
    assertThat(
            calls(
                "length",
                call("CASE WHEN y = 0 THEN -1 WHEN x > 1 THEN x * x * x ELSE x END", COSTLY, "b")))
        .isEqualTo(1);
  }

  @Test
  void anArgumentIsBoundRatherThanCopiedPastTheLimit() {
    String body = String.join(" + ", Collections.nCopies(30, "IF(y > 0, x, 0)"));

    assertThat(
            calls(
                "abs",
                call(body, "abs(" + String.join(" + ", Collections.nCopies(30, "a")) + ")", "b")))
        .isEqualTo(1);
  }

  @Test
  void volatileArgumentsAreEvaluatedOnce() {
    Expression nothing =
        call("transform(ARRAY[1], e -> x)[1] - y - x + y", "random(1000000)", "random(1000000)");

    assertThat(calls("random", nothing)).isEqualTo(2);
    assertThat(evaluate(nothing, 0L, 0L)).isEqualTo(0L);
  }

  @Test
  void theTermsThatNeedNoBoundArgumentStayInSight() {
    for (String argument : List.of(COSTLY, "random(a)")) {
      Expression filter = call("x > 1 AND y = 2 AND x * x < 9", argument, "b");

      assertThat(calls("reduce", filter)).isEqualTo(1);
      assertThat(IrUtils.extractConjuncts(filter)).contains(call("y = 2", "a", "b"));
    }
  }
}
