package dev.icebergudf.cli.testing.generator;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arguments of one call. */
public record Input(List<@Nullable Object> values) {
  public static final Comparator<Input> SMALLEST_FIRST = Comparator.comparingDouble(Input::size);

  /** Takes a value of {@link TupleGenerator}. */
  static Input of(Object tuple) {
    return new Input(new ArrayList<>((List<?>) tuple));
  }

  /** Takes from each list in turn, so that a short run has some of each. None comes twice. */
  public static List<Input> alternating(List<List<Input>> lists) {
    return Generator.alternating(lists.toArray(List<?>[]::new)).stream()
        .map(Input.class::cast)
        .toList();
  }

  static boolean isNested(Object value) {
    return value instanceof List<?> || value instanceof Map<?, ?>;
  }

  public boolean hasNull() {
    return values.stream().anyMatch(Objects::isNull);
  }

  /** Roughly, how much there is to read in it. */
  public double size() {
    return sizeOf(values);
  }

  /** What kind of value each argument is. Inputs of one kind tend to fail together. */
  public String kind() {
    return values.stream().map(Input::kindOf).collect(joining(","));
  }

  private static double sizeOf(@Nullable Object value) {
    if (value instanceof Number) {
      BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
      return Math.log10(1 + Math.abs(number.doubleValue()))
          + Math.max(0, number.scale())
          + (number.signum() < 0 ? 0.25 : 0);
    }
    if (value instanceof String text) {
      return text.codePoints()
          .mapToDouble(c -> c < 128 && Character.isLetterOrDigit(c) ? 1 : 1.25)
          .sum();
    }
    if (value instanceof LocalDate day) {
      return Math.log10(1.0 + Math.abs(ChronoUnit.DAYS.between(TimeGenerator.ORDINARY, day)));
    }
    if (value instanceof LocalDateTime time) {
      return sizeOf(time.toLocalDate())
          + time.toLocalTime().toString().chars().filter(c -> c != '0' && c != ':').count() / 4.0;
    }
    if (value instanceof Map<?, ?> map) {
      return sizeOf(map.keySet()) + sizeOf(map.values());
    }
    if (value instanceof Collection<?> items) {
      return items.stream().mapToDouble(item -> 1 + sizeOf(item)).sum();
    }
    // An ordinary value beside the one that matters says more than a NULL does.
    return value == null ? 1.1 : 0;
  }

  private static String kindOf(@Nullable Object value) {
    if (value instanceof Number number) {
      double real = number.doubleValue();
      return Math.signum(real) + (Math.abs(real) < 1e6 ? "" : " huge");
    }
    if (value instanceof String text) {
      return text.isBlank()
          ? "blank"
          : CharMatcher.inRange('0', '9').matchesAllOf(text) ? "digits" : "text";
    }
    if (value instanceof Temporal time) {
      int years = time.get(ChronoField.YEAR) - TimeGenerator.ORDINARY.getYear();
      return Integer.signum(years) + (Math.abs(years) < 10 ? "" : " far");
    }
    if (value instanceof List<?> items) {
      return items.isEmpty() ? "empty" : items.stream().anyMatch(Objects::isNull) ? "gaps" : "list";
    }
    return value == null ? "null" : "other";
  }
}
