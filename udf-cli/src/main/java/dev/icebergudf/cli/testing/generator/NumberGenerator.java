package dev.icebergudf.cli.testing.generator;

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
 *
 * @param convert gives the nearest value of the type, unless the number is out of its range
 * @param maxDigits before the point, in a random value
 */
record NumberGenerator(
    Function<BigDecimal, Optional<Object>> convert, int maxDigits, List<Object> edgeCases)
    implements Generator {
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

  /** The step leads from a literal to the neighbours that are tried with it. */
  private static NumberGenerator of(
      Function<BigDecimal, Optional<Object>> convert,
      int maxDigits,
      BigDecimal step,
      List<BigDecimal> limits,
      List<String> literals) {
    List<BigDecimal> edges = new ArrayList<>(ORDINARY);
    edges.addAll(6, limits);
    List<BigDecimal> written = literals.stream().flatMap(text -> parse(text).stream()).toList();
    List<BigDecimal> suggested = new ArrayList<>(written);
    written.forEach(
        each -> suggested.addAll(List.of(each.add(step), each.subtract(step), each.negate())));
    List<Object> edgeCases =
        Generator.alternating(converted(edges, convert), converted(suggested, convert));
    return new NumberGenerator(convert, maxDigits, edgeCases);
  }

  /** Random integers stay small, since one may be a length or a number of rows. */
  static NumberGenerator integers(long max, List<String> literals) {
    BigDecimal highest = BigDecimal.valueOf(max);
    BigDecimal lowest = BigDecimal.valueOf(-max - 1);
    // The first integers that an int and a double cannot hold.
    List<BigDecimal> limits = new ArrayList<>(List.of(highest, lowest));
    limits.addAll(decimals("2147483648", "9007199254740993"));
    return of(
        number -> within(number, 0, lowest, highest).map(BigDecimal::longValueExact),
        4,
        BigDecimal.ONE,
        limits,
        literals);
  }

  static NumberGenerator decimals(DecimalType type, List<String> literals) {
    BigDecimal step = BigDecimal.ONE.movePointLeft(type.scale());
    int digits = type.precision() - type.scale();
    BigDecimal max = BigDecimal.TEN.pow(digits).subtract(step);
    return of(
        number -> within(number, type.scale(), max.negate(), max).map(Object.class::cast),
        digits,
        step,
        List.of(max, max.negate(), step, step.negate()),
        literals);
  }

  static NumberGenerator floats(List<String> literals) {
    return floating(
        number -> Floats.widen(number.floatValue()),
        decimals("3.4028235E38", "-3.4028235E38", "1.4E-45"),
        literals);
  }

  static NumberGenerator doubles(List<String> literals) {
    return floating(
        BigDecimal::doubleValue,
        decimals("1.7976931348623157E308", "-1.7976931348623157E308", "4.9E-324"),
        literals);
  }

  private static NumberGenerator floating(
      Function<BigDecimal, Double> nearest, List<BigDecimal> limits, List<String> literals) {
    return of(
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
  public Object random(Random random) {
    int digits = Math.min(random.nextInt(maxDigits + 1), 1 + random.nextInt(maxDigits + 1));
    BigDecimal fraction = BigDecimal.valueOf(random.nextLong(1_000_000_000_000_000L), 15);
    BigDecimal number =
        fraction.movePointRight(digits).setScale(1 + random.nextInt(6), RoundingMode.DOWN);
    return convert
        .apply(random.nextInt(4) == 0 ? number.negate() : number)
        .orElse(edgeCases.get(0));
  }

  @Override
  public Optional<Object> valueLike(Object constant) {
    return parse(constant.toString()).flatMap(convert);
  }

  @Override
  public Object vary(Object value, Random random) {
    return convert
        .apply(new BigDecimal(value.toString()).add(BigDecimal.valueOf(random.nextInt(-10, 11))))
        .orElse(value);
  }

  @Override
  public List<Object> shrink(Object value) {
    BigDecimal number = new BigDecimal(value.toString());
    List<BigDecimal> simpler =
        new ArrayList<>(List.of(number.abs(), number.setScale(0, RoundingMode.DOWN)));
    for (int digits = 1; digits <= 3; digits++) {
      simpler.add(number.round(new MathContext(digits, RoundingMode.DOWN)));
      simpler.add(number.movePointLeft(digits).setScale(0, RoundingMode.DOWN));
      simpler.add(number.divideToIntegralValue(BigDecimal.valueOf(digits + 1L)));
    }
    IntStream.rangeClosed(-10, 10).mapToObj(BigDecimal::valueOf).forEach(simpler::add);
    return converted(simpler, convert);
  }

  private static List<Object> converted(
      List<BigDecimal> numbers, Function<BigDecimal, Optional<Object>> convert) {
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
