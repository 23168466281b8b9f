package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.pattern.DateField;
import dev.icebergudf.cli.translate.pattern.DatePattern;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.Instants;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import java.util.ArrayList;
import java.util.List;

/** Formatting and parsing by a pattern, which must be a literal, since it is translated too. */
final class DatePatternRules {
  private DatePatternRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("date_format", "DateFormatClass", DatePatternRules::formatTime);
    rules.add("from_unixtime", "FromUnixTime", DatePatternRules::formatSeconds);
    rules.add("to_timestamp", "GetTimestamp", DatePatternRules::toTimestamp);
    rules.rewritten("to_timestamp", "ParseToTimestamp");
    rules.rewritten("to_date", "ParseToDate");
    rules.add("unix_timestamp", "UnixTimestamp ToUnixTimestamp", DatePatternRules::toSeconds);
  }

  private static DatePattern pattern(SparkCall call) {
    return DatePattern.ofSpark(call.text(1, "pattern"));
  }

  private static Sql formatTime(SparkCall call) {
    DatePattern pattern = pattern(call);
    Sql time =
        pattern.hasZone()
            ? Instants.zoned(call, call.child(0))
            : Instants.wallClock(call, call.child(0), pattern.hasTime());
    return format(time, pattern);
  }

  private static Sql formatSeconds(SparkCall call) {
    if (call.bounds(0).magnitude() > 6e10) {
      call.note(Difference.DISTANT_DATES);
    }
    return format(
        call("from_unixtime", call.loose(0)).typed(new SqlType.Timestamp(3, true)), pattern(call));
  }

  /** Trino rounds a time to milliseconds before it formats it, which can change the day. */
  private static Sql format(Sql time, DatePattern pattern) {
    boolean isFine = time.type() instanceof SqlType.Timestamp type && type.precision() > 3;
    Sql whole = isFine ? call("date_trunc", literal("millisecond"), time) : time;
    boolean hasMicros = pattern.parts().stream().anyMatch(DatePatternRules::isMicroseconds);
    List<Sql> pieces = new ArrayList<>();
    for (DatePattern piece : hasMicros ? pattern.splitAtFractions() : List.of(pattern)) {
      if (hasMicros && piece.hasFraction()) {
        int width = ((DatePattern.Field) piece.parts().get(0)).width();
        pieces.add(
            width == 6
                ? Instants.fraction(time)
                : call("rpad", Instants.fraction(time), literal(width), literal("0")));
      } else {
        pieces.add(call("format_datetime", whole, literal(piece.formatInJoda())));
      }
    }
    return pieces.stream().reduce(Expressions::concat).orElseThrow();
  }

  private static boolean isMicroseconds(DatePattern.Part part) {
    return part instanceof DatePattern.Field field
        && field.field() == DateField.FRACTION
        && field.width() > 3;
  }

  private static Sql toTimestamp(SparkCall call) {
    if (call.typeOf(0) != VARCHAR) {
      return call.loose(0);
    }
    DatePattern pattern = pattern(call);
    boolean isInstant = call.type().equals(TIMESTAMPTZ);
    call.require(isInstant || !pattern.hasZone(), "it reads a zone into a local time");
    Sql time = parse(call, pattern);
    if (isInstant && pattern.hasTime() && !pattern.hasZone()) {
      Instants.noteRepeatedHour(call);
    }
    return pattern.hasZone() ? Instants.inSessionZone(time) : time;
  }

  /** Trino's parsers are lenient, so they get only a normal form of the texts that Spark takes. */
  private static Sql parse(SparkCall call, DatePattern pattern) {
    DatePattern.Parsing parsing = pattern.parsingInTrino();
    Sql normal =
        call(
            "regexp_replace",
            call.argument(0),
            literal(parsing.regex()),
            literal(parsing.replacement()));
    boolean fails = call.node().flag("failOnError");
    if (parsing.pattern().isPresent()) {
      Sql time =
          call("date_parse", call("lower", normal), literal(parsing.pattern().get()))
              .typed(new SqlType.Timestamp(3, false));
      return fails ? time : call.attempt(time);
    }
    SqlType type = pattern.hasZone() ? TIMESTAMPTZ : TIMESTAMP;
    return fails ? cast(normal, type) : tryCast(normal, type);
  }

  /** Spark rounds towards zero here, and not down. */
  private static Sql toSeconds(SparkCall call) {
    Sql time = call.argument(0);
    boolean hasFraction = time.type() != DATE;
    if (time.type() == VARCHAR) {
      DatePattern pattern = pattern(call);
      time = parse(call, pattern);
      hasFraction = pattern.hasFraction();
      if (pattern.hasTime() && !pattern.hasZone()) {
        call.note(Difference.REPEATED_HOUR);
      }
    } else if (time.type().equals(TIMESTAMP)) {
      // Spark reads a local time as if it were in UTC.
      time = call("with_timezone", time, literal("UTC")).typed(TIMESTAMPTZ);
    }
    Sql instant = Coercions.fit(time, TIMESTAMPTZ);
    if (!hasFraction) {
      return cast(call("to_unixtime", instant), BIGINT);
    }
    Sql roundsUp =
        and(
            compare(call("to_unixtime", instant), "<", 0),
            compare(instant, ">", call("date_trunc", literal("second"), instant)));
    return call.child(0).is("CurrentTimestamp", "Now")
        ? Instants.epochSeconds(call.loose(0))
        : plus(Instants.epochSeconds(instant), ifElse(roundsUp, literal(1), literal(0)));
  }
}
