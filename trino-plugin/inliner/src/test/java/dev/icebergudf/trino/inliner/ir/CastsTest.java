package dev.icebergudf.trino.inliner.ir;

import static dev.icebergudf.trino.inliner.ir.TestingIr.evaluate;
import static dev.icebergudf.trino.inliner.ir.TestingIr.ir;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.RealType.REAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.trino.inliner.contract.DeclaredType;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CastsTest {
  @ParameterizedTest
  @CsvSource({"2.5e0, 3", "-2.5e0, -3", "0.29e0 * 100, 29", "2.5, 3", "REAL '-0.5', -1"})
  void aNumberIsRoundedHalfAwayFromZero(String number, long rounded) {
    assertThat(cast(number, BIGINT)).isEqualTo(rounded);
  }

  @Test
  void aDoubleThatARealCannotHoldIsAnErrorAtAnyDepth() {
    Type row = RowType.anonymousRow(BIGINT, new ArrayType(REAL));

    assertThat(cast("1e300 * a", REAL)).isEqualTo("NUMERIC_VALUE_OUT_OF_RANGE");
    assertThat(cast("ROW(1, ARRAY[1e300 * a])", row)).isEqualTo("NUMERIC_VALUE_OUT_OF_RANGE");
    assertThat(cast("MAP(ARRAY[1e300], ARRAY[1])", new MapType(REAL, BIGINT, new TypeOperators())))
        .isEqualTo("NUMERIC_VALUE_OUT_OF_RANGE");
    assertThat(cast("IF(a = 0, ROW(1, ARRAY[1e300]))", row)).isNull();
    assertThat(cast("infinity() * a", REAL))
        .isEqualTo((long) Float.floatToRawIntBits(Float.POSITIVE_INFINITY));
  }

  @Test
  void anInstantIsReadInTheSessionsZone() {
    assertThat(cast("TIMESTAMP '2025-01-02 01:00:00 +14:00'", DATE))
        .isEqualTo(cast("TIMESTAMP '2024-12-31 23:00:00 -12:00'", DATE));
  }

  private static Object cast(String sql, Type type) {
    return evaluate(new Casts(TestingIr.context()).cast(ir(sql), new Unchecked(type)), 1L, 0L);
  }

  /** A type that asks nothing of a value. */
  private record Unchecked(Type type) implements DeclaredType {
    @Override
    public DeclaredType part(int position) {
      return new Unchecked(type.getTypeParameters().get(position));
    }

    @Override
    public Optional<String> refusal(Type from) {
      return Optional.empty();
    }

    @Override
    public Optional<String> textPattern() {
      return Optional.empty();
    }

    @Override
    public OptionalInt length() {
      return OptionalInt.empty();
    }

    @Override
    public String invalidValueMessage() {
      throw new UnsupportedOperationException();
    }
  }
}
