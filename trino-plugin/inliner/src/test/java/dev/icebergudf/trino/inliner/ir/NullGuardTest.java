package dev.icebergudf.trino.inliner.ir;

import static dev.icebergudf.trino.inliner.ir.TestingIr.callStrict;
import static dev.icebergudf.trino.inliner.ir.TestingIr.evaluate;
import static dev.icebergudf.trino.inliner.ir.TestingIr.ir;
import static io.trino.spi.type.BigintType.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;

import io.trino.sql.ir.Constant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NullGuardTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"x = y", "x > y AND x < y * y / y", "CAST(x AS varchar) = CAST(y AS varchar)"})
  void aNullGivesNull(String body) {
    assertThat(evaluate(callStrict(body, "a", "b"), null, 1L)).isNull();
    assertThat(evaluate(callStrict(body, "a", "b"), 1L, null)).isNull();
  }

  @Test
  void aBodyThatGivesNullAnywayIsNotGuarded() {
    assertThat(callStrict("x = y", "a", "b")).isEqualTo(ir("a = b"));
  }

  @Test
  void aBodyThatWouldGiveAValueIsGuarded() {
    assertThat(evaluate(callStrict("coalesce(x, 0)", "a"), null, 0L)).isNull();
    assertThat(evaluate(callStrict("x > 0 AND y > 0", "a", "b"), null, 0L)).isNull();
  }

  @Test
  void aBodyThatWouldFailIsNotRun() {
    assertThat(evaluate(callStrict("1 / x + y", "a", "b"), 0L, null)).isNull();
  }

  @Test
  void aConstantNullNeedsNoBody() {
    assertThat(callStrict("coalesce(x, y)", "NULL", "b")).isEqualTo(new Constant(BIGINT, null));
  }
}
