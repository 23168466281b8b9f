package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.divide;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.shifted;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.Instants;
import dev.icebergudf.cli.translate.totrino.expression.Intervals;
import dev.icebergudf.cli.translate.totrino.expression.Intervals.Amount;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adding to dates and times, and the spans between them. */
final class DateArithmeticRules {
  private static final Map<String, Double> DAYS_IN =
      Map.of(
          "year",
          365.0,
          "quarter",
          91.0,
          "month",
          30.0,
          "week",
          7.0,
          "day",
          1.0,
          "hour",
          1 / 24.0,
          "minute",
          1 / 1_440.0,
          "second",
          1 / 86_400.0,
          "millisecond",
          1 / 86_400_000.0);

  private static final Map<String, Integer> MONTHS_IN =
      Map.of("year", 12, "quarter", 3, "month", 1);
  private static final Set<String> INTERVAL_UNITS =
      Set.of("year", "month", "day", "hour", "minute", "second");

  /** A sum is taken to stay between the years 1 and 9999 if it moves a date by no more days. */
  private static final double NEAR = 365_000;

  private DateArithmeticRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("date_add", "DateAdd", call -> addDays(call, false));
    rules.add("date_sub", "DateSub", call -> addDays(call, true));
    rules.add(
        "add_months",
        "AddMonths",
        call -> add(call, call.argument(0), new Amount("month", call.loose(1), call.bounds(1))));
    rules.add(
        "+ INTERVAL",
        "DateAddYMInterval TimestampAddYMInterval TimestampAddInterval DateAddInterval",
        DateArithmeticRules::addInterval);
    rules.rewritten("- INTERVAL", "DatetimeSub");
    rules.add(
        "timestampadd",
        "TimestampAdd",
        call ->
            add(
                call,
                Instants.zoned(call, call.child(1)),
                new Amount(unit(call), call.loose(0), call.bounds(0))));
    rules.add("datediff", "DateDiff", call -> span("day", call.argument(1), call.argument(0)));
    rules.add(
        "extract",
        "ExtractANSIIntervalDays",
        call -> Intervals.of(call, call.child(0)).count(call, "day"));
    rules.add("timestampdiff", "TimestampDiff", DateArithmeticRules::difference);
    rules.add("months_between", "MonthsBetween", DateArithmeticRules::monthsBetween);
    rules.add("next_day", "NextDay", DateArithmeticRules::nextDay);
  }

  static Sql add(SparkCall call, Sql time, Amount amount) {
    if (amount.bounds().magnitude() * requireNonNull(DAYS_IN.get(amount.unit())) > NEAR) {
      call.note(Difference.DISTANT_DATES);
    }
    return call("date_add", literal(amount.unit()), amount.count(), time).typed(time.type());
  }

  /** Spark has also turned a date plus an interval of days into this. */
  private static Sql addDays(SparkCall call, boolean backwards) {
    SparkNode days = call.child(1);
    boolean isNegated = days.is("UnaryMinus") && days.child(0).is("ExtractANSIIntervalDays");
    SparkNode extract = isNegated ? days.child(0) : days;
    Intervals interval =
        extract.is("ExtractANSIIntervalDays")
                && extract.child(0).type().name().equals("interval day")
            ? Intervals.of(call, extract.child(0))
            : null;
    if (interval != null) {
      return add(call, call.argument(0), backwards != isNegated ? interval.negated() : interval);
    }
    Intervals count = new Intervals(List.of(new Amount("day", call.loose(1), call.bounds(1))));
    return add(call, call.argument(0), (backwards ? count.negated() : count).amounts().get(0));
  }

  private static Sql addInterval(SparkCall call) {
    Intervals interval = Intervals.of(call, call.child(1));
    Sql time = Instants.zoned(call, call.child(0));
    for (Amount amount : interval.amounts()) {
      double days = requireNonNull(DAYS_IN.get(amount.unit()));
      call.require(days >= 1 || time.type() != DATE, "it adds a time to a date");
      if (days < 1
          && days * amount.bounds().magnitude() >= 1
          && time.type().equals(TIMESTAMPTZ)
          && !call.child(1).is("MakeInterval")) {
        call.note(Difference.CLOCK_CHANGE);
      }
    }
    return add(call, time, interval);
  }

  /** A literal stays an interval, but Trino would take its days for 24 hours each. */
  private static Sql add(SparkCall call, Sql start, Intervals interval) {
    Sql time = start;
    for (Amount amount : interval.amounts()) {
      Optional<Long> count =
          amount.count().constant(Long.class).filter(each -> Math.abs(each) <= 1_000);
      if (count.isPresent()
          && INTERVAL_UNITS.contains(amount.unit())
          && !(amount.unit().equals("day") && time.type().equals(TIMESTAMPTZ))) {
        Sql step =
            keyword("INTERVAL '" + Math.abs(count.get()) + "' " + Ascii.toUpperCase(amount.unit()));
        time = (count.get() < 0 ? minus(time, step) : plus(time, step)).typed(time.type());
      } else {
        time = add(call, time, amount);
      }
    }
    return time;
  }

  private static String unit(SparkCall call) {
    String unit = Ascii.toLowerCase(call.node().text("unit"));
    call.require(DAYS_IN.containsKey(unit), "there is no rule for the unit " + unit);
    return unit;
  }

  private static Sql span(String unit, Sql start, Sql end) {
    return call("date_diff", literal(unit), start, end).typed(BIGINT);
  }

  /** Spark counts whole units between two local times. */
  private static Sql difference(SparkCall call) {
    String unit = unit(call);
    Sql start = Instants.wallClock(call, call.child(0), true);
    Sql end = Instants.wallClock(call, call.child(1), true);
    boolean areDates = start.type() == DATE && end.type() == DATE;
    if (MONTHS_IN.containsKey(unit)) {
      Sql months = wholeMonths(start, areDates ? end : lastWholeDay(start, end));
      return (unit.equals("month")
              ? months
              : divide(months, literal(requireNonNull(MONTHS_IN.get(unit)))))
          .typed(BIGINT);
    }
    if (areDates && requireNonNull(DAYS_IN.get(unit)) >= 1) {
      return span(unit, start, end);
    }
    if (!areDates) {
      call.note(Difference.MICROSECONDS);
    }
    return span(unit, Coercions.fit(start, TIMESTAMP), Coercions.fit(end, TIMESTAMP));
  }

  /**
   * Trino counts a month from 31 January to 29 February, and Spark does not. No month has 32 days.
   */
  private static Sql wholeMonths(Sql start, Sql end) {
    return divide(
        minus(
            plus(times(calendarMonths(start, end), literal(32)), call("day", end)),
            call("day", start)),
        literal(32));
  }

  private static Sql calendarMonths(Sql start, Sql end) {
    return minus(
        plus(times(minus(call("year", end), call("year", start)), literal(12)), call("month", end)),
        call("month", start));
  }

  /** The end's date, or the one before it if the start's time of day has not come round. */
  private static Sql lastWholeDay(Sql start, Sql end) {
    Sql from = Coercions.fit(start, TIMESTAMP);
    Sql to = Coercions.fit(end, TIMESTAMP);
    SqlType clock = new SqlType.Other("time(6)");
    Sql days =
        choose(
            List.of(
                new When(
                    and(compare(to, ">", from), compare(cast(to, clock), "<", cast(from, clock))),
                    literal(-1)),
                new When(
                    and(compare(to, "<", from), compare(cast(to, clock), ">", cast(from, clock))),
                    literal(1))),
            literal(0));
    return call("date_add", literal("day"), days, to);
  }

  /** Whole months between the same days or two last days, and otherwise months of 31 days. */
  private static Sql monthsBetween(SparkCall call) {
    Sql end = Instants.wallClock(call, call.child(0), true);
    Sql start = Instants.wallClock(call, call.child(1), true);
    boolean areDates = start.type() == DATE && end.type() == DATE;
    Sql days = minus(call("day", end), call("day", start));
    Sql rest =
        areDates
            ? divide(days, literal(31.0))
            : divide(
                minus(plus(times(days, literal(86_400)), secondOfDay(end)), secondOfDay(start)),
                literal(31.0 * 86_400));
    Sql isWhole =
        or(areDates ? FALSE : compare(days, "=", 0), and(isLastDay(end), isLastDay(start)));
    Sql months = plus(calendarMonths(start, end), ifElse(isWhole, literal(0), rest));
    call.require(
        call.loose(2).constant(Boolean.class).isPresent(), "whether it rounds must be a literal");
    return call.loose(2).is(true) ? call("round", months, literal(8)) : months;
  }

  private static Sql secondOfDay(Sql time) {
    return time.type() == DATE
        ? literal(0)
        : plus(
            plus(
                times(call("hour", time), literal(3_600)),
                times(call("minute", time), literal(60))),
            call("second", time));
  }

  private static Sql isLastDay(Sql time) {
    return compare(Coercions.fit(time, DATE), "=", call("last_day_of_month", time));
  }

  private static Sql nextDay(SparkCall call) {
    String name = Ascii.toUpperCase(call.text(1, "day of the week"));
    DayOfWeek day =
        Stream.of(DayOfWeek.values())
            .filter(
                each ->
                    each.name().equals(name)
                        || (each.name().startsWith(name)
                            && (name.length() == 2 || name.length() == 3)))
            .findFirst()
            .orElseThrow(() -> call.refusal("it names no day of the week"));
    Sql date = call.argument(0);
    Sql ahead = modulo(minus(literal(day.getValue() + 6L), call("day_of_week", date)), literal(7));
    return call("date_add", literal("day"), shifted(ahead, 1), date);
  }
}
