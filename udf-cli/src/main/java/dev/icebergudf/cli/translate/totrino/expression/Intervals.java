package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Conditions.number;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.roomy;

import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An interval as the amounts that it adds, in order. The engines' interval types differ in range
 * and precision, and a day is not 24 hours where clocks change, so no interval is written as a
 * value.
 */
public record Intervals(List<Amount> amounts) {
  private static final long MICROS_IN_DAY = 86_400_000_000L;

  /** A whole number of one of the units of Trino's {@code date_add}. */
  public record Amount(String unit, Sql count, Bounds bounds) {}

  /** Reads an operand of an interval type. */
  public static Intervals of(SparkCall call, SparkNode node) {
    return switch (node.kind()) {
      case "Literal" -> ofLiteral(call, node);
      case "Cast", "UnaryPositive" -> {
        call.require(
            node.is("UnaryPositive") || node.child(0).type().name().equals(node.type().name()),
            "there is no rule for a cast to an interval");
        yield of(call, node.child(0));
      }
      case "UnaryMinus" -> of(call, node.child(0)).negated();
      case "MultiplyDTInterval", "MultiplyYMInterval" -> {
        Intervals each = of(call, node.child(0));
        call.require(
            SparkTypes.of(node.child(1)).isIntegral() && each.amounts.size() == 1,
            "it must be one unit times a whole number");
        yield each.times(call.loose(node.child(1)), call.bounds(node.child(1)));
      }
      case "SubtractDates" ->
          new Intervals(
              List.of(
                  new Amount(
                      "day",
                      call(
                              "date_diff",
                              literal("day"),
                              call.argument(node.child(1)),
                              call.argument(node.child(0)))
                          .typed(BIGINT),
                      Bounds.of(INTEGER))));
      case "MakeYMInterval" -> made(call, node, "year", "month");
      case "MakeDTInterval" -> made(call, node, "day", "hour", "minute", "second");
      case "MakeInterval" ->
          made(call, node, "year", "month", "week", "day", "hour", "minute", "second");
      default -> throw call.refusal("there is no rule for such an interval");
    };
  }

  private static Intervals ofLiteral(SparkCall call, SparkNode node) {
    String type = node.type().name();
    long value =
        node.find("value", Long.class)
            .orElseThrow(() -> call.refusal("there is no rule for such an interval"));
    if (type.contains("year") || type.contains("month")) {
      return new Intervals(
          List.of(value % 12 == 0 ? amount("year", value / 12) : amount("month", value)));
    }
    call.require(value % 1_000 == 0, "Trino adds no less than a millisecond");
    List<Amount> amounts = new ArrayList<>();
    long millis = value % MICROS_IN_DAY / 1_000;
    if (value / MICROS_IN_DAY != 0 || millis == 0) {
      amounts.add(amount("day", value / MICROS_IN_DAY));
    }
    if (millis != 0) {
      amounts.add(
          millis % 3_600_000 == 0
              ? amount("hour", millis / 3_600_000)
              : millis % 60_000 == 0
                  ? amount("minute", millis / 60_000)
                  : millis % 1_000 == 0
                      ? amount("second", millis / 1_000)
                      : amount("millisecond", millis));
    }
    return new Intervals(amounts);
  }

  private static Amount amount(String unit, long count) {
    return new Amount(unit, literal(count), Bounds.between((double) count, (double) count));
  }

  /** A constructor with all its arguments but one left at zero. */
  private static Intervals made(SparkCall call, SparkNode node, String... units) {
    List<Amount> amounts = new ArrayList<>();
    for (int i = 0; i < units.length; i++) {
      Sql count = call.loose(node.child(i));
      if (number(count).filter(each -> each.signum() == 0).isEmpty()) {
        call.require(count.type().isIntegral(), "its seconds must be a whole number");
        amounts.add(new Amount(units[i], count, call.bounds(node.child(i))));
      }
    }
    call.require(amounts.size() == 1, "there is a rule only for an interval of one unit");
    return new Intervals(amounts);
  }

  public Intervals negated() {
    return times(literal(-1), Bounds.between(-1, -1));
  }

  private Intervals times(Sql factor, Bounds bounds) {
    return new Intervals(
        amounts.stream()
            .map(
                each ->
                    new Amount(each.unit, product(each, factor, bounds), each.bounds.times(bounds)))
            .toList());
  }

  private static Sql product(Amount amount, Sql factor, Bounds bounds) {
    Optional<Long> known = amount.count.constant(Long.class);
    if (known.isPresent() && factor.constant(Long.class).isPresent()) {
      return literal(known.get() * factor.constant(Long.class).get());
    }
    if (factor.is(-1L)) {
      return prefix("-", roomy(amount.count, amount.bounds));
    }
    return amount.count.is(1L)
        ? factor
        : Expressions.times(roomy(factor, bounds), amount.count).typed(BIGINT);
  }

  /** Its count, which must be of just this unit. */
  public Sql count(SparkCall call, String unit) {
    call.require(
        amounts.size() == 1 && amounts.get(0).unit.equals(unit),
        "there is no rule for such an interval");
    return amounts.get(0).count;
  }
}
