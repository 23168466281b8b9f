package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.shifted;
import static dev.icebergudf.cli.translate.sql.Expressions.special;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.sql.Nulls.noneIsNull;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Conditions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.Instants;
import dev.icebergudf.cli.translate.totrino.expression.Intervals;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.cli.translate.totrino.expression.SparkTypes;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fields of dates and times, their constructors, the clock and time zones. */
final class DateRules {
  private static final Sql EPOCH = keyword("DATE '1970-01-01'").typed(DATE);
  private static final SqlType MILLISECONDS = new SqlType.Timestamp(3, true);

  private static final Map<String, String> UNITS =
      ImmutableMap.<String, String>builder()
          .putAll(Maps.toMap(List.of("year", "yyyy", "yy"), unused -> "year"))
          .putAll(Maps.toMap(List.of("month", "mon", "mm"), unused -> "month"))
          .putAll(Maps.toMap(List.of("day", "dd"), unused -> "day"))
          .putAll(
              Maps.toMap(
                  List.of("quarter", "week", "hour", "minute", "second", "millisecond"),
                  unit -> unit))
          .buildOrThrow();

  private DateRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("year", "Year", call -> dateField(call, "year"));
    rules.add("quarter", "Quarter", call -> dateField(call, "quarter"));
    rules.add("month", "Month", call -> dateField(call, "month"));
    rules.add("day", "DayOfMonth", call -> dateField(call, "day"));
    rules.add("dayofyear", "DayOfYear", call -> dateField(call, "day_of_year"));
    rules.add("weekofyear", "WeekOfYear", call -> dateField(call, "week"));
    rules.add("extract", "YearOfWeek", call -> dateField(call, "year_of_week"));
    rules.add(
        "dayofweek",
        "DayOfWeek",
        call -> shifted(modulo(dateField(call, "day_of_week"), literal(7)), 1).typed(BIGINT));
    rules.add("weekday", "WeekDay", call -> shifted(dateField(call, "day_of_week"), -1));
    rules.add("dayname", "DayName", call -> call("date_format", call.argument(0), literal("%a")));
    rules.add(
        "monthname", "MonthName", call -> call("date_format", call.argument(0), literal("%b")));
    rules.add("hour", "Hour", call -> timeField(call, "hour"));
    rules.add("minute", "Minute", call -> timeField(call, "minute"));
    rules.add("second", "Second", call -> timeField(call, "second"));
    rules.add("extract", "SecondWithFraction", DateRules::secondWithFraction);
    rules.rewritten("extract", "Extract");
    rules.renamed("last_day", "LastDay", "last_day_of_month");
    rules.add("trunc", "TruncDate", DateRules::truncateDate);
    rules.add("date_trunc", "TruncTimestamp", DateRules::truncateTimestamp);
    rules.add("make_date", "MakeDate", DateRules::makeDate);
    rules.add("make_timestamp", "MakeTimestamp", DateRules::makeTimestamp);

    rules.add(
        "unix_date",
        "UnixDate",
        call -> call("date_diff", literal("day"), EPOCH, call.argument(0)).typed(BIGINT));
    rules.add(
        "date_from_unix_date",
        "DateFromUnixDate",
        call ->
            DateArithmeticRules.add(
                call, EPOCH, new Intervals.Amount("day", call.loose(0), call.bounds(0))));
    rules.add("unix_seconds", "UnixSeconds", call -> Instants.epochSeconds(call.argument(0)));
    rules.add(
        "unix_millis",
        "UnixMillis",
        call -> sinceEpoch(call, 1_000, call("millisecond", call.argument(0))));
    rules.add(
        "unix_micros",
        "UnixMicros",
        call -> sinceEpoch(call, 1_000_000, cast(Instants.fraction(call.argument(0)), INTEGER)));
    rules.add("timestamp_seconds", "SecondsToTimestamp", call -> fromEpoch(call, 1_000_000_000));
    rules.add("timestamp_millis", "MillisToTimestamp", call -> fromEpoch(call, 1_000_000));
    rules.add("timestamp_micros", "MicrosToTimestamp", call -> fromEpoch(call, 1_000));

    rules.add(
        "current_date",
        "CurrentDate",
        call -> ReferenceRules.bareFunction(call, keyword("current_date")));
    rules.add("current_timestamp", "CurrentTimestamp Now", DateRules::now);
    rules.add("localtimestamp", "LocalTimestamp", call -> keyword("localtimestamp(6)"));
    rules.add("current_timezone", "CurrentTimeZone", call -> Instants.sessionZone());
    rules.add(
        "from_utc_timestamp",
        "FromUTCTimestamp",
        call -> Instants.inSessionZone(moved(call.argument(0), zone(call, 1), literal("UTC"))));
    rules.add("to_utc_timestamp", "ToUTCTimestamp", DateRules::toUtc);
    rules.add("convert_timezone", "ConvertTimezone", DateRules::convertZone);
  }

  /** Spark has cast a timestamp to a date first, which Trino does not need. */
  private static Sql dateField(SparkCall call, String function) {
    SparkNode date = call.child(0);
    boolean isOfTimestamp =
        date.is("Cast")
            && !date.flag("isExplicit")
            && SparkTypes.of(date.child(0)) instanceof SqlType.Timestamp;
    return field(
        call,
        function,
        isOfTimestamp ? Instants.wallClock(call, date.child(0), false) : call.argument(0));
  }

  private static Sql timeField(SparkCall call, String function) {
    Sql time = Instants.wallClock(call, call.child(0), true);
    return field(call, function, time.type() == DATE ? cast(time, TIMESTAMP) : time);
  }

  private static Sql field(SparkCall call, String function, Sql value) {
    return call.isWritten("extract\\s*\\(\\s*" + function + "\\s+FROM\\b")
        ? special("extract", Ascii.toUpperCase(function) + " FROM {}", value).typed(BIGINT)
        : call(function, value).typed(BIGINT);
  }

  private static Sql secondWithFraction(SparkCall call) {
    Sql time = Coercions.fit(Instants.wallClock(call, call.child(0), true), TIMESTAMP);
    return cast(call("substr", cast(time, VARCHAR), literal(-"00.000000".length())), call.type());
  }

  private static Sql unit(SparkCall call, int index) {
    String written = call.text(index, "unit");
    return literal(
        Optional.ofNullable(UNITS.get(Ascii.toLowerCase(written)))
            .orElseThrow(() -> call.refusal("there is no rule for the unit " + written)));
  }

  private static Sql truncateDate(SparkCall call) {
    Sql unit = unit(call, 1);
    call.require(
        Stream.of("year", "quarter", "month", "week").anyMatch(unit::is),
        "Spark gives null for its unit");
    return call("date_trunc", unit, call.argument(0));
  }

  private static Sql truncateTimestamp(SparkCall call) {
    Sql unit = unit(call, 0);
    Sql time = call.loose(1);
    boolean staysADate =
        time.type() == DATE
            && Stream.of("year", "quarter", "month", "week", "day").anyMatch(unit::is);
    return staysADate
        ? call("date_trunc", unit, time).typed(DATE)
        : call("date_trunc", unit, Instants.zoned(call, call.child(1)));
  }

  /** Trino has no constructor, and checks the fields of a date in text. */
  private static Sql makeDate(SparkCall call) {
    List<Sql> fields = List.of(call.loose(0), call.loose(1), call.loose(2));
    Sql text = format("%d-%d-%d", fields);
    noteDistantYear(call);
    return onlyIf(
        noneIsNull(fields.toArray(Sql[]::new)),
        call.node().flag("failOnError") ? cast(text, DATE) : tryCast(text, DATE));
  }

  private static void noteDistantYear(SparkCall call) {
    if (call.bounds(0).min() < 0 || call.bounds(0).max() > 10_001) {
      call.note(Difference.DISTANT_DATES);
    }
  }

  private static Sql format(String format, List<Sql> values) {
    return call("format", Stream.concat(Stream.of(literal(format)), values.stream()).toList());
  }

  /** Spark takes 60 seconds for the start of the next minute. */
  private static Sql makeTimestamp(SparkCall call) {
    List<Sql> fields = new ArrayList<>(IntStream.range(0, 5).mapToObj(call::loose).toList());
    Sql seconds = call.loose(5);
    Sql isPresent =
        and(Stream.concat(fields.stream(), Stream.of(seconds)).map(Conditions::isNotNull).toList());
    Sql isLeap = call.bounds(5).max() < 60 ? FALSE : compare(seconds, "=", 60);
    fields.add(ifElse(isLeap, Coercions.decimal(new BigDecimal("0.0")), call.argument(5)));
    Sql text = format("%04d-%d-%d %d:%d:%09.6f", fields);
    noteDistantYear(call);
    Sql local = call.node().flag("failOnError") ? cast(text, TIMESTAMP) : tryCast(text, TIMESTAMP);
    if (!isLeap.is(false)) {
      local =
          call("date_add", literal("minute"), ifElse(isLeap, literal(1), literal(0)), local)
              .typed(TIMESTAMP);
    }
    if (call.type().equals(TIMESTAMPTZ)) {
      Instants.noteRepeatedHour(call);
    }
    return onlyIf(
        isPresent,
        call.arity() == 6
            ? local
            : Instants.inSessionZone(
                call("with_timezone", local, zone(call, 6)).typed(TIMESTAMPTZ)));
  }

  private static Sql sinceEpoch(SparkCall call, long perSecond, Sql fraction) {
    return plus(times(Instants.epochSeconds(call.argument(0)), literal(perSecond)), fraction);
  }

  private static Sql fromEpoch(SparkCall call, long nanos) {
    Sql count = call.loose(0);
    call.require(
        Coercions.isExact(count.type()) && TrinoTypes.asDecimal(count.type()).scale() <= 6,
        "its argument must be an exact number of microseconds");
    double seconds = call.bounds(0).magnitude() * (nanos / 1e9);
    if (seconds > 6e10) {
      call.note(Difference.DISTANT_DATES);
    }
    if (nanos == 1_000_000_000 && count.type().isIntegral()) {
      return call("from_unixtime", count).typed(MILLISECONDS);
    }
    return cast(
        call(
            "from_unixtime_nanos",
            times(Coercions.fit(count, TrinoTypes.asDecimal(count.type())), literal(nanos))),
        call.type());
  }

  private static Sql now(SparkCall call) {
    return ReferenceRules.bareFunction(
        call, keyword(call.node().is("Now") ? "now()" : "current_timestamp").typed(MILLISECONDS));
  }

  /** Spark also takes short names such as PST, which Trino refuses or reads otherwise. */
  private static Sql zone(SparkCall call, int index) {
    Sql zone = call.argument(index);
    if (zone.constant(String.class).isPresent()) {
      String name = call.text(index, "zone");
      call.require(
          name.matches("UTC|GMT|CET|[+-]\\d\\d:\\d\\d")
              || (name.contains("/") && ZoneId.getAvailableZoneIds().contains(name)),
          "there is a rule only for a region or an offset as a zone");
    } else if (!call.child(index).is("CurrentTimeZone")) {
      call.note(Difference.ZONE_NAMES);
    }
    return zone;
  }

  /** The instant whose local time in one zone is what an instant's is in another. */
  private static Sql moved(Sql instant, Sql readIn, Sql writtenIn) {
    return call("with_timezone", cast(call("at_timezone", instant, readIn), TIMESTAMP), writtenIn)
        .typed(TIMESTAMPTZ);
  }

  private static Sql toUtc(SparkCall call) {
    call.note(Difference.REPEATED_HOUR);
    return Instants.inSessionZone(moved(call.argument(0), literal("UTC"), zone(call, 1)));
  }

  private static Sql convertZone(SparkCall call) {
    if (!call.loose(0).is("UTC")) {
      call.note(Difference.REPEATED_HOUR);
    }
    return cast(
        call("at_timezone", call("with_timezone", call.argument(2), zone(call, 0)), zone(call, 1)),
        TIMESTAMP);
  }
}
