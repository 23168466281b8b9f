package dev.icebergudf.trino.inliner.ir;

import static dev.icebergudf.trino.inliner.ir.TestingIr.call;
import static dev.icebergudf.trino.inliner.ir.TestingIr.calls;
import static dev.icebergudf.trino.inliner.ir.TestingIr.evaluate;
import static dev.icebergudf.trino.inliner.ir.TestingIr.ir;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import org.junit.jupiter.api.Test;

class ArgumentBinderTest {
  @Test
  void anArgumentUsedOnceIsWrittenInPlace() {
    assertThat(call("x + b", "abs(a)")).isEqualTo(ir("abs(a) + b"));
  }

  @Test
  void aCheapArgumentIsCopied() {
    assertThat(call("x * x", "a + b")).isEqualTo(ir("(a + b) * (a + b)"));
  }

  @Test
  void aCostlyArgumentIsEvaluatedOnce() {
    Expression cube = call("x * x * x", "abs(a)");

    assertThat(calls("abs", cube)).isEqualTo(1);
    assertThat(evaluate(cube, -2L, 0L)).isEqualTo(8L);
  }

  @Test
  void aVolatileArgumentIsEvaluatedOnce() {
    Expression nothing = call("transform(ARRAY[1], e -> x)[1] - x", "random(1000000)");

    assertThat(calls("random", nothing)).isEqualTo(1);
    assertThat(evaluate(nothing, 0L, 0L)).isEqualTo(0L);
  }

  @Test
  void theTermsThatNeedNoBoundArgumentStayInSight() {
    assertThat(IrUtils.extractConjuncts(call("x > 1 AND y = 2 AND x * x < 9", "abs(a)", "b")))
        .contains(call("y = 2", "a", "b"));
  }
}
