package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.EMPTY_TEXT;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpExtract;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.regexpReplace;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.pattern.DateField;
import dev.icebergudf.cli.translate.pattern.DatePattern;
import dev.icebergudf.cli.translate.sql.Expressions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.cli.translate.tospark.value.Zone;
import java.util.Map;
import java.util.Optional;

/** Dates and times as text. */
final class DateTextRules {
  private static final String BLANKS = "\\p{javaWhitespace}*";
  private static final String DATE_TEXT = "[+-]?\\d{1,7}-\\d\\d?-\\d\\d?";
  private static final String OFFSET = "Z|[+-]\\d\\d(?::?\\d\\d)?";
  private static final String TIMESTAMP_TEXT =
      "[+-]?\\d{4,6}-\\d\\d?-\\d\\d?(?: \\d\\d?:\\d\\d?(?::\\d\\d?(?:\\.\\d+)?(?: ?(?:"
          + OFFSET
          + "|UTC|\\w+/\\S+))?)?)?";
  private static final String ISO_DATE = "\\d{4}(?:-\\d\\d?){0,2}";
  private static final String ISO_TIMESTAMP =
      "\\d{4}-\\d\\d?-\\d\\d?(?:T\\d\\d?(?::\\d\\d?(?::\\d\\d?(?:\\.\\d{1,3})?)?)?)?";

  /** The fields that Spark's patterns have no letter for, by the function that reads each. */
  private static final Map<DateField, String> COMPUTED =
      Map.of(DateField.WEEK_YEAR, "yow", DateField.WEEK, "week", DateField.WEEKDAY, "dow");

  private DateTextRules() {}

  static void addTo(Rules rules) {
    rules.add("date_format, format_datetime", use -> format(use, pattern(use)));
    rules.add("date_parse, parse_datetime", use -> parse(use, pattern(use)));
    rules.add("to_iso8601", DateTextRules::toIso);
    rules.add("from_iso8601_date", DateTextRules::fromIsoDate);
    rules.add("from_iso8601_timestamp", DateTextRules::fromIsoTimestamp);
  }

  private static DatePattern pattern(Invocation use) {
    String pattern = use.constantText(1, "pattern");
    return use.name().startsWith("date_")
        ? DatePattern.ofMySql(pattern)
        : DatePattern.ofJoda(pattern);
  }

  /** Trino rounds a time to the millisecond before it writes it. */
  private static Value format(Invocation use, DatePattern pattern) {
    Value time = LocalTimes.nudged(use.argument(0), 3);
    boolean isInSession = Types.isZoned(time.type()) && time.zone().equals(Zone.SESSION);
    if (pattern.hasZone() && !isInSession) {
      throw use.refusal("Spark writes only the offset of the session's zone");
    }
    use.noteIf(pattern.hasTime() && !isInSession && time.type() != DATE, Difference.SKIPPED_HOUR);
    Sql text =
        pattern
            .splitAt(field -> COMPUTED.containsKey(field.field()) || isSubMillisecond(field))
            .stream()
            .map(piece -> formatPiece(use, time, piece))
            .reduce(Expressions::concat)
            .orElseThrow();
    return Value.of(text, VARCHAR)
        .ascii(CharMatcher.ascii().matchesAllOf(use.constantText(1, "pattern")));
  }

  private static boolean isSubMillisecond(DatePattern.Field field) {
    return field.field() == DateField.FRACTION && field.width() > 3;
  }

  private static Sql formatPiece(Invocation use, Value time, DatePattern piece) {
    Sql readable = LocalTimes.readable(use, time);
    DatePattern.Part first = piece.parts().get(0);
    if (first instanceof DatePattern.Field field && isSubMillisecond(field)) {
      return call("date_format", readable, literal("SSS" + "0".repeat(field.width() - 3)));
    }
    if (first instanceof DatePattern.Field field && COMPUTED.containsKey(field.field())) {
      Sql digits = cast(DateRules.read(use, time, COMPUTED.get(field.field())).sql(), VARCHAR);
      return field.width() == 1
          ? digits
          : call("lpad", digits, literal(field.width()), literal("0"));
    }
    Sql text = call("date_format", readable, literal(piece.formatInSpark()));
    if (!time.isDistant() || !piece.parts().contains(new DatePattern.Field(DateField.YEAR, 4))) {
      return text;
    }
    return piece.hasZone() || piece.formatInSpark().contains("+")
        ? regexpReplace(text, "\\+(?=\\d{5})", "")
        : withoutPlus(text);
  }

  /** Spark writes a plus before a year of five digits, and Joda-Time does not. */
  private static Sql withoutPlus(Sql text) {
    return call("replace", text, literal("+"), EMPTY_TEXT);
  }

  /** As a cast writes it, which is with every digit of its precision. */
  static Sql toText(Invocation use, Value time) {
    if (time.type() == DATE) {
      Sql text = cast(time.sql(), VARCHAR);
      return time.isDistant() ? withoutPlus(text) : text;
    }
    Sql text = localText(use, time);
    return Types.isZoned(time.type())
        ? concat(concat(text, literal(" ")), LocalTimes.zoneId(use, time.zone()))
        : text;
  }

  private static Sql localText(Invocation use, Value time) {
    Sql readable = LocalTimes.readable(use, time);
    int digits = Types.precision(time.type());
    Sql whole = cast(readable, VARCHAR);
    return digits == 0
        ? whole
        : concat(
            call("substring_index", whole, literal("."), literal(1)),
            call("date_format", readable, literal("." + "S".repeat(digits))));
  }

  private static Value toIso(Invocation use) {
    Value time = use.argument(0);
    Sql text =
        time.type() == DATE
            ? toText(use, time)
            : call("replace", localText(use, time), literal(" "), literal("T"));
    if (Types.isZoned(time.type())) {
      if (!time.zone().equals(Zone.SESSION) && !LocalTimes.zoneId(use, time.zone()).is("UTC")) {
        throw use.refusal("Spark writes only the offset of the session's zone");
      }
      text =
          concat(
              text,
              time.zone().equals(Zone.SESSION)
                  ? call("date_format", time.sql(), literal("XXX"))
                  : literal("Z"));
    }
    return Value.of(text, VARCHAR).ascii(true);
  }

  private static Value parse(Invocation use, DatePattern pattern) {
    boolean isZoned = use.name().equals("parse_datetime");
    DatePattern.Parsing parsing = pattern.parsingInSpark();
    Sql normal = regexpReplace(use.sql(0), parsing.regex(), parsing.replacement());
    Sql normalPattern = literal(parsing.pattern().orElseThrow());
    Sql parsed = call(isZoned ? "to_timestamp" : "to_timestamp_ntz", normal, normalPattern);
    if (use.isTried()) {
      Sql tried = call("try_to_timestamp", normal, normalPattern).orNull();
      use.noteIf(!isZoned && pattern.hasTime(), Difference.SKIPPED_HOUR);
      parsed = isZoned ? tried : cast(tried, TIMESTAMP);
    }
    // Trino fails for a time that the session's clocks skip.
    use.noteIf(isZoned && pattern.hasTime() && !pattern.hasZone(), Difference.SKIPPED_HOUR);
    return Value.of(parsed, new Timestamp(3, isZoned))
        .inZone(pattern.hasZone() ? Zone.VARYING : Zone.SESSION);
  }

  /** Spark takes more forms than Trino, so any other text is first made empty. */
  static Value fromText(Invocation use, SqlType type) {
    Sql text = use.sql(0);
    Optional<String> known = text.constant(String.class);
    if (!(type instanceof Timestamp wanted)) {
      if (known.filter(date -> date.matches("\\d{4}-\\d\\d-\\d\\d")).isPresent()) {
        return Value.of(use.failingCast(text, DATE), DATE);
      }
      // Spark wants four digits in a year, and Trino only one.
      Sql padded = regexpReplace(only(text, DATE_TEXT), "^([+-]?)(?=\\d{1,3}-)", "$1000");
      return Value.of(use.failingCast(padded, DATE), DATE).distant();
    }
    boolean isPlain =
        known
            .filter(time -> time.matches("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d(:\\d\\d)?)?"))
            .isPresent();
    use.noteIf(!isPlain, Difference.TIMESTAMP_TEXT);
    Sql parsed = use.failingCast(isPlain ? text : only(text, TIMESTAMP_TEXT), Types.inSpark(type));
    Value time = Value.of(parsed, isPlain ? type : new Timestamp(6, wanted.zoned()));
    return use.site()
        .share(time, each -> DateRules.convert(use.with(each), type))
        .inZone(wanted.zoned() && !isPlain ? Zone.VARYING : Zone.SESSION);
  }

  private static Sql only(Sql text, String shape) {
    return regexpExtract(text, "^" + BLANKS + "(" + shape + ")" + BLANKS + "\\z", 1);
  }

  private static Value fromIsoDate(Invocation use) {
    use.note(Difference.ISO_TEXT);
    return Value.of(
        use.failingCast(regexpExtract(use.sql(0), "^" + ISO_DATE + "\\z", 0), DATE), DATE);
  }

  /** Trino drops the digits after the milliseconds. */
  private static Value fromIsoTimestamp(Invocation use) {
    use.note(Difference.ISO_TEXT);
    String shape = "(?s)^(" + ISO_TIMESTAMP + ")(?:(?<=\\.\\d{3})\\d{1,6})?(" + OFFSET + ")?\\z|.+";
    // Spark takes an offset only after the seconds.
    Sql text =
        regexpReplace(
            regexpReplace(use.sql(0), shape, "$1$2"), "(?<=T\\d\\d:\\d\\d)(?=[Z+-])", ":00");
    return Value.of(use.failingCast(text, TIMESTAMPTZ), new Timestamp(3, true))
        .inZone(Zone.VARYING);
  }
}
