package dev.icebergudf.trino.inliner.ir;

import static dev.icebergudf.trino.inliner.ir.TestingIr.call;
import static dev.icebergudf.trino.inliner.ir.TestingIr.evaluate;
import static dev.icebergudf.trino.inliner.ir.TestingIr.ir;
import static io.trino.spi.type.BigintType.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import org.junit.jupiter.api.Test;

class ScalarExpanderTest {
  @Test
  void columnsAreWrittenInPlace() {
    assertThat(call("x * x + y", "b", "a")).isEqualTo(ir("b * b + a"));
  }

  @Test
  void constantsAreFoldedThroughTheBody() {
    assertThat(call("x * x + 1", "abs(-3)")).isEqualTo(new Constant(BIGINT, 10L));
  }

  @Test
  void aConstantThatFailsIsLeftToFailOnARow() {
    Expression guarded = call("IF(y > 0, 1 / x, 7)", "0", "a");

    assertThat(evaluate(guarded, 0L, 0L)).isEqualTo(7L);
    assertThat(evaluate(guarded, 1L, 0L)).isEqualTo("DIVISION_BY_ZERO");
  }

  @Test
  void aLambdaInTheBodyCapturesNoColumnOfItsName() {
    assertThat(evaluate(call("transform(ARRAY[BIGINT '5'], a -> a - x)[1]", "a"), 2L, 0L))
        .isEqualTo(3L);
  }

  @Test
  void betweenWorksInsideALambda() {
    Expression any = call("any_match(ARRAY[x], e -> abs(e) BETWEEN 1 AND y)", "a", "b");

    assertThat(evaluate(any, -2L, 2L)).isEqualTo(true);
    assertThat(evaluate(any, -3L, 2L)).isEqualTo(false);
  }
}
