package dev.icebergudf.sandbox.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void exactNumbersAreComparedByValue() {
    assertThat(Values.same(2L, new BigDecimal("2.00"))).isTrue();
    assertThat(Values.same(Long.MAX_VALUE, Long.MAX_VALUE - 1)).isFalse();
    assertThat(Values.same(new BigDecimal("11.904"), new BigDecimal("11.90"))).isFalse();
    assertThat(Values.same(1L, "1")).isFalse();
  }

  @Test
  void floatingPointNumbersMayDifferInTheirLastDigits() {
    assertThat(Values.same(0.1 + 0.2, new BigDecimal("0.3"))).isTrue();
    assertThat(Values.same(3.5, 3L)).isFalse();
    assertThat(Values.same(Double.NaN, Double.NaN)).isTrue();
    assertThat(Values.same(0.0, -0.0)).isTrue();
    assertThat(Values.same(Double.POSITIVE_INFINITY, 1e308)).isFalse();
    assertThat(Values.same(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)).isFalse();
  }

  @Test
  void aFloatHasTheSameDigitsOnEveryJdk() {
    assertThat(Floats.widen(0.1f)).isEqualTo(0.1);
    assertThat(Floats.widen(0x1p53f)).isEqualTo(9.007199e15);
    assertThat(Floats.widen(-Float.MAX_VALUE)).isEqualTo(-3.4028235e38);
    assertThat(Floats.widen(Float.NaN)).isNaN();
  }

  @Test
  void aTimestampWithNoZoneIsInUtc() {
    assertThat(
            Values.same(
                Instant.parse("2025-01-02T03:04:00Z"), LocalDateTime.parse("2025-01-02T03:04")))
        .isTrue();
  }

  @Test
  void arraysHaveAnOrderAndMapsHaveNone() {
    assertThat(Values.same(Arrays.asList(1L, null), Arrays.asList(1.0, null))).isTrue();
    assertThat(Values.same(List.of(1L, 2L), List.of(2L, 1L))).isFalse();
    assertThat(Values.same(Map.of(1L, "a", 2L, "b"), Map.of(2.0, "b", 1.0, "a"))).isTrue();
    assertThat(Values.same(Map.of(1L, "a"), Map.of(1L, "b"))).isFalse();
  }

  @Test
  void aRowGivesWayIfAnotherHasNoOtherPartner() {
    BiPredicate<Number, Number> withinOne = (a, b) -> Math.abs(a.longValue() - b.longValue()) <= 1;
    assertThat(Values.sameInAnyOrder(List.of(2L, 3L, 0L), List.of(1L, 2L, 4L), withinOne)).isTrue();
    assertThat(Values.sameInAnyOrder(List.of(2L, 0L, 0L), List.of(1L, 2L, 3L), withinOne))
        .isFalse();
  }

  @Test
  void duplicateRowsCount() {
    assertThat(Values.sameInAnyOrder(List.of(1L, 2L, 1L), List.of(1L, 1L, 2L))).isTrue();
    assertThat(Values.sameInAnyOrder(List.of(1L, 2L, 2L), List.of(1L, 1L, 2L))).isFalse();
    assertThat(Values.sameInAnyOrder(List.of(1L), List.of(1L, 1L))).isFalse();
  }

  @Test
  void formatsAsLiterals() {
    List<Object> row =
        Arrays.asList(
            null,
            "it's",
            new BigDecimal("1E+3"),
            LocalDate.of(2025, 1, 2),
            Instant.EPOCH,
            Map.of("a", true));
    assertThat(Values.format(row))
        .isEqualTo(
            "[NULL, 'it''s', 1000, DATE '2025-01-02', TIMESTAMP '1970-01-01 00:00:00', {'a': true}]");
  }
}
