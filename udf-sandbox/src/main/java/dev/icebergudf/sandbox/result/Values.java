package dev.icebergudf.sandbox.result;

import static java.util.stream.Collectors.joining;

import com.google.common.math.DoubleMath;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares and prints the values of {@link Result.Rows}, across types and engines. */
public final class Values {
  /** Sums of floating-point numbers differ in their last digits with the order of the terms. */
  private static final double RELATIVE_TOLERANCE = 1e-9;

  private Values() {}

  /** Whether two values are the same, though one be {@code 2} and the other {@code 2.00}. */
  public static boolean same(@Nullable Object left, @Nullable Object right) {
    return same(left, right, (a, b) -> false);
  }

  /** Also takes for the same any two numbers that are {@code near}. */
  public static boolean same(
      @Nullable Object left, @Nullable Object right, BiPredicate<Number, Number> near) {
    if (left instanceof Number a && right instanceof Number b) {
      return sameNumber(a, b) || near.test(a, b);
    }
    if (left instanceof List<?> a && right instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i), near));
    }
    if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
      return sameInAnyOrder(a.entrySet(), b.entrySet(), near);
    }
    if (left instanceof Map.Entry<?, ?> a && right instanceof Map.Entry<?, ?> b) {
      return same(a.getKey(), b.getKey(), near) && same(a.getValue(), b.getValue(), near);
    }
    return Objects.equals(inUtc(left), inUtc(right));
  }

  /** Whether each item of one has an item of its own in the other that is the same. */
  public static boolean sameInAnyOrder(Collection<?> left, Collection<?> right) {
    return sameInAnyOrder(left, right, (a, b) -> false);
  }

  public static boolean sameInAnyOrder(
      Collection<?> left, Collection<?> right, BiPredicate<Number, Number> near) {
    List<@Nullable Object> these = new ArrayList<>(left);
    List<@Nullable Object> those = new ArrayList<>(right);
    return these.size() == those.size()
        && Pairing.exists(these.size(), (i, j) -> same(these.get(i), those.get(j), near));
  }

  /** Writes a value much as a SQL literal, so that {@code '1'} is told from {@code 1}. */
  public static String format(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof String text) {
      return "'" + text.replace("'", "''") + "'";
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof LocalDate date) {
      return "DATE '" + date + "'";
    }
    if (value instanceof LocalTime time) {
      return "TIME '" + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + "'";
    }
    if (inUtc(value) instanceof LocalDateTime time) {
      return "TIMESTAMP '%s %s'"
          .formatted(time.toLocalDate(), DateTimeFormatter.ISO_LOCAL_TIME.format(time));
    }
    if (value instanceof List<?> items) {
      return items.stream().map(Values::format).collect(joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> entries) {
      return entries.entrySet().stream()
          .map(entry -> format(entry.getKey()) + ": " + format(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    return value.toString();
  }

  private static boolean sameNumber(Number left, Number right) {
    if (!(left instanceof Double) && !(right instanceof Double)) {
      return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString())) == 0;
    }
    double a = left.doubleValue();
    double b = right.doubleValue();
    return DoubleMath.fuzzyEquals(a, b, Double.isFinite(a) ? RELATIVE_TOLERANCE * Math.abs(a) : 0);
  }

  /** A TIMESTAMP literal has a time zone in Spark and none in Trino, and sessions are in UTC. */
  private static @Nullable Object inUtc(@Nullable Object value) {
    return value instanceof Instant instant
        ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
        : value;
  }
}
