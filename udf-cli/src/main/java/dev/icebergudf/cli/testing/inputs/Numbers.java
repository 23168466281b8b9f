package dev.icebergudf.cli.testing.inputs;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Range;
import dev.icebergudf.sandbox.result.Floats;
import dev.icebergudf.types.DecimalType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Numbers of any one type. NaN and the infinities are left out, as few functions are meant for
 * them.
 */
final class Numbers implements Domain {
  private static final List<BigDecimal> ORDINARY =
      decimals(
          "1",
          "0",
          "-1",
          "2",
          "7",
          "-7",
          "0.5",
          "-0.5",
          "2.5",
          "-2.5",
          "0.1",
          "1.005",
          "10",
          "100",
          "-100",
          "1000",
          "0.0000001",
          "12345.678");

  private static final CharMatcher SUFFIX = CharMatcher.anyOf("LSYFDBlsyfdb");

  private final Function<BigDecimal, Optional<Object>> convert;
  private final int mostDigits;
  private final List<Object> landmarks;

  /**
   * Sets out the landmarks.
   *
   * @param convert gives the nearest value of the type, unless the number is out of its range
   * @param mostDigits before the point, in a random value
   * @param step from a literal to the neighbours that are tried with it
   */
  private Numbers(
      Function<BigDecimal, Optional<Object>> convert,
      int mostDigits,
      BigDecimal step,
      List<BigDecimal> limits,
      List<String> literals) {
    this.convert = convert;
    this.mostDigits = mostDigits;
    List<BigDecimal> edges = new ArrayList<>(ORDINARY);
    edges.addAll(6, limits);
    List<BigDecimal> written = literals.stream().flatMap(text -> parse(text).stream()).toList();
    List<BigDecimal> suggested = new ArrayList<>(written);
    written.forEach(
        each -> suggested.addAll(List.of(each.add(step), each.subtract(step), each.negate())));
    landmarks = Domain.alternating(converted(edges), converted(suggested));
  }

  /** Random integers stay small, since one may be a length or a number of rows. */
  static Numbers integers(long max, List<String> literals) {
    BigDecimal highest = BigDecimal.valueOf(max);
    BigDecimal lowest = BigDecimal.valueOf(-max - 1);
    // The first integers that an int and a double cannot hold.
    List<BigDecimal> limits = new ArrayList<>(List.of(highest, lowest));
    limits.addAll(decimals("2147483648", "9007199254740993"));
    return new Numbers(
        number -> within(number, 0, lowest, highest).map(BigDecimal::longValueExact),
        4,
        BigDecimal.ONE,
        limits,
        literals);
  }

  static Numbers decimals(DecimalType type, List<String> literals) {
    BigDecimal step = BigDecimal.ONE.movePointLeft(type.scale());
    int digits = type.precision() - type.scale();
    BigDecimal max = BigDecimal.TEN.pow(digits).subtract(step);
    return new Numbers(
        number -> within(number, type.scale(), max.negate(), max).map(Object.class::cast),
        digits,
        step,
        List.of(max, max.negate(), step, step.negate()),
        literals);
  }

  static Numbers floats(List<String> literals) {
    return floating(
        number -> Floats.widen(number.floatValue()),
        decimals("3.4028235E38", "-3.4028235E38", "1.4E-45"),
        literals);
  }

  static Numbers doubles(List<String> literals) {
    return floating(
        BigDecimal::doubleValue,
        decimals("1.7976931348623157E308", "-1.7976931348623157E308", "4.9E-324"),
        literals);
  }

  private static Numbers floating(
      Function<BigDecimal, Double> nearest, List<BigDecimal> limits, List<String> literals) {
    return new Numbers(
        // Adding zero turns -0.0, which has no literal, into 0.0.
        number ->
            Optional.of(nearest.apply(number) + 0.0)
                .filter(Double::isFinite)
                .map(Object.class::cast),
        12,
        new BigDecimal("0.01"),
        limits,
        literals);
  }

  @Override
  public List<Object> landmarks() {
    return landmarks;
  }

  @Override
  public Object random(Random random) {
    int digits = Math.min(random.nextInt(mostDigits + 1), 1 + random.nextInt(mostDigits + 1));
    BigDecimal fraction = BigDecimal.valueOf(random.nextLong(1_000_000_000_000_000L), 15);
    BigDecimal number =
        fraction.movePointRight(digits).setScale(1 + random.nextInt(6), RoundingMode.DOWN);
    return convert
        .apply(random.nextInt(4) == 0 ? number.negate() : number)
        .orElse(landmarks.get(0));
  }

  @Override
  public List<Object> simpler(Object value) {
    BigDecimal number = new BigDecimal(value.toString());
    List<BigDecimal> simpler =
        new ArrayList<>(List.of(number.abs(), number.setScale(0, RoundingMode.DOWN)));
    for (int digits = 1; digits <= 3; digits++) {
      simpler.add(number.round(new MathContext(digits, RoundingMode.DOWN)));
      simpler.add(number.movePointLeft(digits).setScale(0, RoundingMode.DOWN));
      simpler.add(number.divideToIntegralValue(BigDecimal.valueOf(digits + 1L)));
    }
    IntStream.rangeClosed(-10, 10).mapToObj(BigDecimal::valueOf).forEach(simpler::add);
    return converted(simpler);
  }

  private List<Object> converted(List<BigDecimal> numbers) {
    return numbers.stream().flatMap(number -> convert.apply(number).stream()).distinct().toList();
  }

  private static Optional<BigDecimal> within(
      BigDecimal number, int scale, BigDecimal min, BigDecimal max) {
    return Optional.of(number.setScale(scale, RoundingMode.HALF_UP)).filter(Range.closed(min, max));
  }

  /** A literal may have Spark's suffix for a type. One with a huge exponent is slow to round. */
  private static Optional<BigDecimal> parse(String literal) {
    try {
      return Optional.of(new BigDecimal(SUFFIX.trimTrailingFrom(literal).replace("_", "")))
          .filter(number -> Math.abs(number.scale()) < 400);
    } catch (NumberFormatException noNumber) {
      return Optional.empty();
    }
  }

  private static List<BigDecimal> decimals(String... numbers) {
    return Stream.of(numbers).map(BigDecimal::new).toList();
  }
}
