package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.div;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.extract;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.interval;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.cli.translate.tospark.value.Zone;
import java.math.BigDecimal;
import java.time.ZoneId;

/**
 * Goes between instants and local times, and rounds them. Many of Spark's functions turn a {@code
 * timestamp_ntz} into an instant of the session's zone, which moves a time that the clocks skip.
 * These do not.
 */
final class LocalTimes {
  private static final Sql EPOCH = keyword("TIMESTAMP_NTZ '1970-01-01 00:00:00'");
  private static final Sql MICROSECOND = interval("0.000001", "SECOND");
  private static final Sql UTC = literal("UTC");

  private LocalTimes() {}

  /** What Spark reads a value's fields from. An instant in the session's zone will do as it is. */
  static Sql readable(Invocation use, Value time) {
    if (!Types.isZoned(time.type()) || time.zone().equals(Zone.SESSION)) {
      return time.sql();
    }
    Sql inUtc = plus(EPOCH, times(call("unix_micros", time.sql()), MICROSECOND));
    Sql zone = zoneId(use, time.zone());
    return zone.is("UTC") ? inUtc : call("convert_timezone", UTC, zone, inUtc);
  }

  /** A value's local time, as a {@code timestamp} with no zone. */
  static Value local(Invocation use, Value time) {
    SqlType type = new Timestamp(Types.precision(time.type()), false);
    return time.sparkType().equals(TIMESTAMP) || !time.zone().equals(Zone.SESSION)
        ? time.as(readable(use, time), type, TIMESTAMP).inZone(Zone.SESSION)
        : time.as(cast(time.sql(), TIMESTAMP), type, TIMESTAMP);
  }

  /** The instant that a local time is in a zone. */
  static Value instant(Invocation use, Value local, Zone zone) {
    SqlType type = new Timestamp(Types.precision(local.type()), true);
    if (zone.equals(Zone.SESSION)) {
      return local.as(cast(local.sql(), TIMESTAMPTZ), type, TIMESTAMPTZ);
    }
    Sql id = zoneId(use, zone);
    use.noteIf(!isFixed(id), Difference.REPEATED_HOUR);
    Sql inUtc = id.is("UTC") ? local.sql() : call("convert_timezone", id, UTC, local.sql());
    Sql instant = call("timestamp_micros", div(minus(inUtc, EPOCH), MICROSECOND));
    return local.as(instant, type, TIMESTAMPTZ).inZone(zone);
  }

  /** The zone that an argument names. */
  static Zone zone(Invocation use, int position) {
    Sql id = use.sql(position);
    if (id.form() instanceof Sql.Name name && use.site().isParameter(name)) {
      use.note(Difference.ZONE_NAMES);
      use.cannotBeTried();
    } else if (!isKnown(use.constantText(position, "zone"))) {
      throw use.refusal("its zone is not UTC, an offset such as +01:00, or a region");
    }
    return new Zone(id);
  }

  static Sql zoneId(Invocation use, Zone zone) {
    if (zone.equals(Zone.VARYING)) {
      throw use.refusal("it reads the zone of a value, and Spark's timestamps have none");
    }
    return zone.id();
  }

  /** Drops the digits of a second after the first few. */
  static Sql truncated(Value time, int digits) {
    if (Types.precision(time.type()) <= digits) {
      return time.sql();
    }
    if (Types.isZoned(time.type()) && digits % 3 == 0) {
      return call("date_trunc", literal(digits == 0 ? "second" : "millisecond"), time.sql());
    }
    Sql excess = modulo(extract("SECOND", time.sql()), keyword(seconds(1, digits)));
    return minus(time.sql(), times(excess, interval("1", "SECOND")));
  }

  /** A time whose digits, once {@link #truncated}, are those of another rounded half up. */
  static Value nudged(Value time, int digits) {
    return Types.precision(time.type()) <= digits
        ? time
        : time.as(plus(time.sql(), interval(seconds(5, digits + 1), "SECOND"))).distant();
  }

  private static String seconds(int digit, int place) {
    return BigDecimal.valueOf(digit, place).toPlainString();
  }

  private static boolean isFixed(Sql id) {
    return id.constant(String.class)
        .filter(name -> ZoneId.of(name).getRules().isFixedOffset())
        .isPresent();
  }

  private static boolean isKnown(String zone) {
    return zone.matches("UTC|[+-](0\\d|1[0-4]):[0-5]\\d")
        || (zone.contains("/") && ZoneId.getAvailableZoneIds().contains(zone));
  }
}
