package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNull;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.divide;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DAY_TIME_INTERVAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.YEAR_MONTH_INTERVAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.extract;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.cli.translate.tospark.value.Zone;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The fields of dates and times, their zones, and the clock. */
final class DateRules {
  /** Trino's instants end some 70,000 years from now, and Spark's after 290,000. */
  private static final double MAX_SECONDS = 2e12;

  /** A field of a date or a time, and what it can be. */
  private record Field(UnaryOperator<Sql> reader, int min, int max) {
    Field(String function, int min, int max) {
      this(time -> call(function, time), min, max);
    }
  }

  private static final int MAX_YEAR = 6_000_000;

  private static final Map<String, Field> FIELDS =
      Map.ofEntries(
          Map.entry("year", new Field("year", -MAX_YEAR, MAX_YEAR)),
          Map.entry("yow", new Field(time -> extract("YEAROFWEEK", time), -MAX_YEAR, MAX_YEAR)),
          Map.entry("quarter", new Field("quarter", 1, 4)),
          Map.entry("month", new Field("month", 1, 12)),
          Map.entry("week", new Field("weekofyear", 1, 53)),
          Map.entry("day", new Field("day", 1, 31)),
          Map.entry("doy", new Field("dayofyear", 1, 366)),
          Map.entry("dow", new Field(time -> extract("DAYOFWEEK_ISO", time), 1, 7)),
          Map.entry("hour", new Field("hour", 0, 23)),
          Map.entry("minute", new Field("minute", 0, 59)),
          Map.entry("second", new Field("second", 0, 59)),
          Map.entry("millisecond", new Field(DateRules::millisecond, 0, 999)));

  private static final Map<String, String> SYNONYMS =
      Map.of(
          "year_of_week", "yow",
          "week_of_year", "week",
          "day_of_month", "day",
          "day_of_year", "doy",
          "day_of_week", "dow");

  /** The fields that Spark's EXTRACT reads as Trino's does. */
  private static final Set<String> EXTRACTED_ALIKE =
      Set.of("year", "quarter", "month", "week", "day", "hour", "minute");

  private DateRules() {}

  static void addTo(Rules rules) {
    for (String name : Sets.union(FIELDS.keySet(), SYNONYMS.keySet())) {
      rules.add(name, use -> read(use, use.argument(0), name));
    }
    rules.add("EXTRACT", DateRules::extractField);
    rules.add("date_trunc", DateRules::truncate);
    rules.add(
        "last_day_of_month",
        use -> Value.of(call("last_day", LocalTimes.readable(use, use.argument(0))), DATE));
    rules.add("current_date", use -> Value.of(keyword("current_date"), DATE));
    rules.add("current_timestamp, now, localtimestamp", DateRules::now);
    rules.add("current_timezone", use -> Value.of(use.same(), VARCHAR));
    rules.add("AT TIME ZONE, at_timezone", DateRules::atZone);
    rules.add(
        "with_timezone",
        use ->
            LocalTimes.instant(
                use, LocalTimes.local(use, use.argument(0)), LocalTimes.zone(use, 1)));
    rules.add("from_unixtime", DateRules::fromUnixTime);
    rules.add("to_unixtime", DateRules::toUnixTime);
  }

  /** Casts the one argument, a date or a timestamp, to another such type. */
  static Value convert(Invocation use, SqlType type) {
    Value time = use.argument(0);
    if (time.type() != DATE && !(time.type() instanceof Timestamp)) {
      throw CastRules.unsupported(use, type);
    }
    if (!(type instanceof Timestamp wanted)) {
      return Value.of(cast(LocalTimes.readable(use, time), DATE), DATE).withTimesOf(List.of(time));
    }
    Value moved = time;
    if (!wanted.zoned()) {
      moved = LocalTimes.local(use, time);
    } else if (!Types.isZoned(time.type())) {
      moved = LocalTimes.instant(use, time, Zone.SESSION);
    }
    Value nudged = LocalTimes.nudged(moved, wanted.precision());
    return nudged.as(LocalTimes.truncated(nudged, wanted.precision()), type, moved.sparkType());
  }

  static Value read(Invocation use, Value time, String name) {
    String known = SYNONYMS.getOrDefault(name, name);
    Field field = FIELDS.get(known);
    if (field == null || time.type() == YEAR_MONTH_INTERVAL || time.type() == DAY_TIME_INTERVAL) {
      return DateArithmeticRules.fieldOfInterval(use, time, known);
    }
    boolean readsClock = field.min() == 0;
    Sql source =
        readsClock && time.type() == DATE
            ? LocalTimes.local(use, time).sql()
            : LocalTimes.readable(use, time);
    return Value.ofInt(field.reader().apply(source), Bounds.between(field.min(), field.max()));
  }

  private static Sql millisecond(Sql time) {
    return cast(times(modulo(extract("SECOND", time), literal(1)), literal(1000)), INTEGER);
  }

  private static Value extractField(Invocation use) {
    String name = use.constantText(0, "field");
    Value value = read(use, use.argument(1), name);
    return EXTRACTED_ALIKE.contains(name)
            && value.sql().form() instanceof Sql.Operation call
            && value.sparkType() == INTEGER
        ? value.as(extract(Ascii.toUpperCase(name), call.operands().get(0)))
        : value;
  }

  private static Value truncate(Invocation use) {
    String unit = Ascii.toLowerCase(use.constantText(0, "unit"));
    Value time = use.argument(1);
    if (time.type() == DATE) {
      return time.as(truncateDate(use, unit, time.sql()));
    }
    Value local = LocalTimes.local(use, time);
    Sql second = extract("SECOND", local.sql());
    Sql zero = literal(0);
    Sql truncated =
        switch (unit) {
          case "millisecond" -> LocalTimes.truncated(local, 3);
          case "second" -> LocalTimes.truncated(local, 0);
          case "minute" -> minus(local.sql(), call("make_dt_interval", zero, zero, zero, second));
          case "hour" ->
              minus(
                  local.sql(),
                  call("make_dt_interval", zero, zero, call("minute", local.sql()), second));
          default -> cast(truncateDate(use, unit, cast(local.sql(), DATE)), TIMESTAMP);
        };
    if (!Types.isZoned(time.type())) {
      return time.as(truncated);
    }
    return time.zone().equals(Zone.SESSION)
        ? time.as(use.same())
        : LocalTimes.instant(use, local.as(truncated), time.zone());
  }

  private static Sql truncateDate(Invocation use, String unit, Sql date) {
    return switch (unit) {
      case "day" -> date;
      case "week", "month", "quarter", "year" -> call("trunc", date, literal(unit));
      default -> throw use.refusal("Trino has no such unit for this type");
    };
  }

  /** Trino's clock has milliseconds, unless a precision is given. */
  private static Value now(Invocation use) {
    boolean isZoned = !use.name().equals("localtimestamp");
    int digits = use.size() == 0 ? 3 : (int) use.constantNumber(0, "precision");
    Value clock =
        isZoned
            ? Value.of(keyword("current_timestamp"), TIMESTAMPTZ)
            : Value.of(use.with().same(), TIMESTAMP);
    return Value.of(LocalTimes.truncated(clock, digits), new Timestamp(digits, isZoned));
  }

  private static Value atZone(Invocation use) {
    Value time = use.argument(0);
    Zone zone = LocalTimes.zone(use, 1);
    Value instant = Types.isZoned(time.type()) ? time : LocalTimes.instant(use, time, Zone.SESSION);
    return instant.as(ifElse(isNull(use.sql(1)), NULL, instant.sql())).inZone(zone);
  }

  private static Value fromUnixTime(Invocation use) {
    Value seconds = use.argument(0);
    if (use.size() > 2) {
      throw use.refusal("its zone is given in hours and minutes");
    }
    use.noteIf(!seconds.bounds().isWithin(MAX_SECONDS), Difference.DISTANT_DATES);
    Sql millis = times(Coercions.to(seconds, DOUBLE).sql(), literal(1000));
    Sql instant =
        seconds.type().isIntegral()
            ? call("timestamp_seconds", seconds.sql())
            : call("timestamp_millis", call("floor", plus(millis, literal(0.5))));
    Value time = Value.of(instant, new Timestamp(3, true));
    return use.size() == 1 ? time : atZone(use.with(time, use.argument(1)));
  }

  /** Trino adds the milliseconds and the rest as two doubles. */
  private static Value toUnixTime(Invocation use) {
    Value time = use.argument(0);
    Sql instant = Types.isZoned(time.type()) ? time.sql() : cast(time.sql(), TIMESTAMPTZ);
    Sql seconds = divide(call("unix_millis", instant), literal(1e3));
    if (Types.precision(time.type()) > 3) {
      Sql micros = call("pmod", call("unix_micros", instant), literal(1000));
      seconds = plus(seconds, divide(micros, literal(1e6)));
    }
    return Value.of(seconds, DOUBLE).within(Bounds.between(-1e13, 1e13));
  }
}
