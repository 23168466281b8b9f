package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.constant;
import static dev.icebergudf.cli.translate.sql.Expressions.infix;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DAY_TIME_INTERVAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.YEAR_MONTH_INTERVAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.div;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.interval;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.cli.translate.tospark.value.Zone;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Intervals, and sums and differences of dates and times. */
final class DateArithmeticRules {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  /** Both engines hold every time that is this many days from one of our own era. */
  private static final double SAFE_DAYS = 2e7;

  /** A unit of {@code date_add} and {@code date_diff}, in milliseconds or else in months. */
  private record Unit(String keyword, String amount, long millis, int months) {
    Sql span(Value count) {
      return count
          .sql()
          .constant(Long.class)
          .map(
              n ->
                  interval(
                      new BigDecimal(amount).multiply(BigDecimal.valueOf(n)).toPlainString(),
                      keyword))
          .orElseGet(() -> times(count.sql(), interval(amount, keyword)));
    }

    double days() {
      return months * 31 + (double) millis / DAY_MILLIS;
    }
  }

  private static final Map<String, Unit> UNITS =
      Map.of(
          "millisecond", new Unit("SECOND", "0.001", 1, 0),
          "second", new Unit("SECOND", "1", 1000, 0),
          "minute", new Unit("MINUTE", "1", 60_000, 0),
          "hour", new Unit("HOUR", "1", 3_600_000, 0),
          "day", new Unit("DAY", "1", DAY_MILLIS, 0),
          "week", new Unit("DAY", "7", 7 * DAY_MILLIS, 0),
          "month", new Unit("MONTH", "1", 0, 1),
          "quarter", new Unit("MONTH", "3", 0, 3),
          "year", new Unit("YEAR", "1", 0, 12));

  private DateArithmeticRules() {}

  static void addTo(Rules rules) {
    rules.add("INTERVAL", DateArithmeticRules::intervalLiteral);
    rules.add("date_add", DateArithmeticRules::add);
    rules.add("date_diff", DateArithmeticRules::difference);
    rules.add(
        "to_milliseconds", use -> Value.of(div(use.sql(0), interval("0.001", "SECOND")), BIGINT));
  }

  private static Unit unit(Invocation use, int position) {
    Unit unit = UNITS.get(Ascii.toLowerCase(use.constantText(position, "unit")));
    if (unit == null) {
      throw use.refusal("its unit is not one from millisecond to year");
    }
    return unit;
  }

  /**
   * An interval's bounds are in days. Its literal has its milliseconds, or months, as its value.
   */
  private static Value intervalLiteral(Invocation use) {
    Unit unit = unit(use, 1);
    String amount = use.constantText(0, "amount");
    if (!amount.matches(
        unit.keyword().equals("SECOND") ? "-?\\d{1,9}(\\.\\d{1,3})?" : "-?\\d{1,7}")) {
      throw use.refusal("its amount is not a plain number");
    }
    BigDecimal count = new BigDecimal(amount);
    SqlType type = unit.months() > 0 ? YEAR_MONTH_INTERVAL : DAY_TIME_INTERVAL;
    long size = count.multiply(BigDecimal.valueOf(unit.months() + unit.millis())).longValue();
    Layout text = interval(amount, unit.keyword()).layout();
    return Value.of(constant(Duration.ofMillis(size), type, text), type)
        .within(Bounds.exactly(count.doubleValue() * unit.days()));
  }

  static Value fieldOfInterval(Invocation use, Value span, String field) {
    if (!span.type().equals(DAY_TIME_INTERVAL)
        || !Set.of("day", "hour", "minute", "second").contains(field)) {
      throw use.refusal("Spark has no such field");
    }
    Sql count = div(span.sql(), interval("1", Ascii.toUpperCase(field)));
    return Value.of(
        field.equals("day") ? count : modulo(count, literal(field.equals("hour") ? 24 : 60)),
        BIGINT);
  }

  /** An operator of arithmetic, one of whose operands is a date, a time or an interval. */
  static Value operator(Invocation use, String operator) {
    Value left = use.argument(0);
    Value right = use.argument(1);
    boolean adds = operator.equals("+") || operator.equals("-");
    if (adds && isInterval(left) && isInterval(right)) {
      return left.as(signed(left.sql(), operator, right.sql()))
          .within(left.bounds().abs().plus(right.bounds().abs()));
    }
    if (adds && (isInterval(left) || isInterval(right))) {
      return isInterval(right) ? shift(use, left, operator, right) : shift(use, right, "+", left);
    }
    if (operator.equals("*") && (left.type().isIntegral() || right.type().isIntegral())) {
      Bounds days = left.bounds().times(right.bounds());
      use.noteIf(!days.isWithin(SAFE_DAYS), Difference.DISTANT_DATES);
      return (isInterval(left) ? left : right).as(times(left.sql(), right.sql())).within(days);
    }
    if (operator.equals("-") && left.type() != UNKNOWN && right.type() != UNKNOWN) {
      return Value.of(between(use), DAY_TIME_INTERVAL)
          .within(Bounds.between(-SAFE_DAYS, SAFE_DAYS));
    }
    throw use.refusal("Spark rounds such an interval in another way");
  }

  private static boolean isInterval(Value value) {
    return value.type() == YEAR_MONTH_INTERVAL || value.type() == DAY_TIME_INTERVAL;
  }

  private static Sql signed(Sql left, String operator, Sql right) {
    return infix(left, operator, Precedence.ADDITION, right);
  }

  /** Trino's intervals hold milliseconds, and Spark subtracts instants by their local times. */
  private static Sql between(Invocation use) {
    SqlType type = Coercions.commonType(use.arguments());
    Sql later = Coercions.to(use.argument(0), type).sql();
    Sql earlier = Coercions.to(use.argument(1), type).sql();
    Sql millisecond = interval("0.001", "SECOND");
    if (Types.precision(type) <= 3 && !Types.isZoned(type)) {
      return minus(later, earlier);
    }
    Sql micros =
        Types.isZoned(type)
            ? minus(call("unix_micros", later), call("unix_micros", earlier))
            : div(minus(later, earlier), interval("0.000001", "SECOND"));
    return times(div(call("round", micros, literal(-3)), literal(1000)), millisecond);
  }

  private static Value shift(Invocation use, Value time, String operator, Value span) {
    use.noteIf(!span.bounds().isWithin(SAFE_DAYS), Difference.DISTANT_DATES);
    if (span.type() == YEAR_MONTH_INTERVAL) {
      return onCalendar(use, time, local -> signed(local, operator, span.sql()));
    }
    if (time.type() == DATE) {
      return time.as(shiftDate(use, time.sql(), operator, span.sql())).distant();
    }
    if (!(time.type() instanceof Timestamp type)) {
      throw use.refusal("its NULL needs a cast");
    }
    Sql result =
        type.zoned()
            ? elapsed(time.sql(), operator, span.sql(), span.bounds())
            : signed(time.sql(), operator, span.sql());
    return time.as(
            result, new Timestamp(Math.max(3, type.precision()), type.zoned()), time.sparkType())
        .distant();
  }

  /** Spark gives a date only for an interval whose one unit is the day. */
  private static Sql shiftDate(Invocation use, Sql date, String operator, Sql span) {
    Optional<Long> days = wholeDays(span);
    if (days.isPresent()) {
      return signed(date, operator, interval(days.get().toString(), "DAY"));
    }
    List<Sql> factors = span.operandsOf("*").orElse(List.of());
    for (int i = 0; i < factors.size(); i++) {
      Optional<Long> each = wholeDays(factors.get(i));
      if (each.isPresent()) {
        Sql count = scaled(factors.get(1 - i), each.get());
        return call(operator.equals("+") ? "date_add" : "date_sub", date, count);
      }
    }
    throw use.refusal("its interval is not plainly a number of days");
  }

  private static Optional<Long> wholeDays(Sql span) {
    return span.constant(Duration.class)
        .filter(length -> length.toMillis() % DAY_MILLIS == 0)
        .map(Duration::toDays);
  }

  /** A multiple of an integer, as the {@code int} that Spark's functions of dates take. */
  private static Sql scaled(Sql count, long factor) {
    Sql product = factor == 1 ? count : times(count, literal(factor));
    return count.type() == BIGINT ? cast(product, INTEGER) : product;
  }

  /** Spark adds each whole day of an interval on the calendar, and Trino as 24 hours. */
  private static Sql elapsed(Sql instant, String operator, Sql span, Bounds days) {
    if (days.magnitude() < 1) {
      return signed(instant, operator, span);
    }
    Sql micros =
        span.constant(Duration.class)
            .map(length -> literal(length.toMillis() * 1000))
            .orElseGet(() -> div(span, interval("0.000001", "SECOND")));
    return call("timestamp_micros", signed(call("unix_micros", instant), operator, micros));
  }

  /** Moves a time by the calendar of its own zone. */
  private static Value onCalendar(Invocation use, Value time, UnaryOperator<Sql> move) {
    if (time.zone().equals(Zone.SESSION)) {
      return time.as(move.apply(time.sql())).distant();
    }
    Value local = LocalTimes.local(use, time);
    return LocalTimes.instant(use, local.as(move.apply(local.sql())), time.zone()).distant();
  }

  private static Value add(Invocation use) {
    Unit unit = unit(use, 0);
    Value count = use.argument(1);
    Value time = use.argument(2);
    Bounds days = count.bounds().times(Bounds.exactly(unit.days()));
    use.noteIf(!days.isWithin(SAFE_DAYS), Difference.DISTANT_DATES);
    if (unit.days() < 1
        && (time.type() == DATE || (unit.millis() == 1 && Types.precision(time.type()) < 3))) {
      throw use.refusal("its unit is finer than its time");
    }
    if (time.type() == DATE) {
      Sql result =
          unit.months() > 0
              ? call("add_months", time.sql(), scaled(count.sql(), unit.months()))
              : call("date_add", time.sql(), scaled(count.sql(), unit.millis() / DAY_MILLIS));
      return time.as(result).distant();
    }
    Sql span = unit.span(count);
    return Types.isZoned(time.type()) && unit.days() < 1
        ? time.as(elapsed(time.sql(), "+", span, days)).distant()
        : onCalendar(use, time, local -> plus(local, span));
  }

  /** Trino counts whole units between times whose microseconds it has dropped. */
  private static Value difference(Invocation use) {
    Unit unit = unit(use, 0);
    SqlType type = Coercions.commonType(use.arguments().subList(1, 3));
    Value from = Coercions.to(use.argument(1), type);
    Value to = Coercions.to(use.argument(2), type);
    double limit = 2 * SAFE_DAYS / unit.days();
    Bounds bounds = Bounds.between(-limit, limit).whole();
    if (type == DATE && unit.days() < 1) {
      throw use.refusal("its unit is finer than its dates");
    }
    if (type == DATE && unit.months() == 0) {
      Value days = Value.ofInt(call("datediff", to.sql(), from.sql()), bounds);
      return inUnits(days, unit.millis() / DAY_MILLIS);
    }
    // Trino has the calendar of the first zone for an instant in milliseconds, and else UTC's.
    boolean isInUtc = Types.precision(type) > 3;
    if (Types.isZoned(type) && unit.months() == 0 && (isInUtc || unit.days() < 1)) {
      Sql millis = minus(call("unix_millis", to.sql()), call("unix_millis", from.sql()));
      return inUnits(Value.of(millis, BIGINT).within(bounds), unit.millis());
    }
    Zone zone = isInUtc ? Zone.UTC : from.zone();
    Value start = onClockOf(use, from, zone);
    Value end = onClockOf(use, to, zone);
    if (unit.months() == 0) {
      Sql span =
          minus(inMilliseconds(use.argument(2), end), inMilliseconds(use.argument(1), start));
      return Value.of(div(span, interval(unit.amount(), unit.keyword())), BIGINT).within(bounds);
    }

    Value months =
        use.site()
            .share(
                List.of(start, end),
                both ->
                    Value.ofInt(
                        months(both.get(0).sql(), both.get(1).sql(), type == DATE), bounds));
    return inUnits(months, unit.months());
  }

  private static Value onClockOf(Invocation use, Value time, Zone zone) {
    return Types.isZoned(time.type()) ? LocalTimes.local(use, time.inZone(zone)) : time;
  }

  private static Sql inMilliseconds(Value written, Value local) {
    return Types.precision(written.type()) > 3 ? LocalTimes.truncated(local, 3) : local.sql();
  }

  private static Value inUnits(Value count, long size) {
    return size == 1 ? count : count.as(div(count.sql(), literal(size)), BIGINT, BIGINT);
  }

  /**
   * A month is whole once the earlier time plus a month, which may be a month's end, is reached.
   */
  private static Sql months(Sql start, Sql end, boolean areDates) {
    Sql years = minus(call("year", end), call("year", start));
    Sql count = minus(plus(times(years, literal(12)), call("month", end)), call("month", start));
    Sql partial =
        choose(
            List.of(
                new When(
                    and(compare(start, "<=", end), fallsShort(start, end, areDates)), literal(1)),
                new When(
                    and(compare(start, ">", end), fallsShort(end, start, areDates)), literal(-1))),
            literal(0));
    return minus(count, partial);
  }

  private static Sql fallsShort(Sql earlier, Sql later, boolean areDates) {
    Sql day = call("day", later);
    if (areDates) {
      return and(
          compare(call("day", earlier), ">", day), compare(later, "<", call("last_day", later)));
    }
    Sql due = call("least", call("day", earlier), call("day", call("last_day", later)));
    return compare(
        call("struct", due, timeOfDay(earlier)), ">", call("struct", day, timeOfDay(later)));
  }

  private static Sql timeOfDay(Sql time) {
    return div(minus(time, cast(cast(time, DATE), TIMESTAMP)), interval("0.001", "SECOND"));
  }
}
