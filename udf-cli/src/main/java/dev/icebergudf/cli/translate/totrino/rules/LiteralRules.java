package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.constant;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SourceBody;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Literals. */
public final class LiteralRules {
  /** A literal that names a day, and not one such as {@code 'today'} that the parser evaluates. */
  private static final String FIXED_DAY = "\\w+\\s*['\"]\\s*[+-]?\\d{4,}(?!:)";

  private static final String WITHOUT_ZONE = FIXED_DAY + "(-\\d+){0,2}([ T][\\d:.]*)?\\s*['\"]";

  private LiteralRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("literals", "Literal", LiteralRules::translate);
  }

  private static Sql translate(SparkCall call) {
    Object value = call.node().find("value", Object.class).orElse(null);
    SqlType type = call.type();
    if (value == null) {
      return NULL;
    }
    if (value instanceof Double number && (type == DOUBLE || !Double.isFinite(number))) {
      return Coercions.fit(literal(number), type);
    }
    if (type.isNumeric()) {
      return Coercions.numeral(new BigDecimal(value.toString()), type);
    }
    if (value instanceof Boolean truth) {
      return literal(truth);
    }
    if (type == VARCHAR) {
      return literal(value.toString());
    }
    if (type == VARBINARY) {
      return keyword("X'" + Ascii.toUpperCase(value.toString()) + "'");
    }
    call.require(
        value instanceof Long && call.isWritten(FIXED_DAY), "there is no rule for such a literal");
    if (type == DATE) {
      return date(call, LocalDate.ofEpochDay((Long) value));
    }
    return localTime(call.body(), call.node())
        .map(time -> timestamp(call, time, ""))
        .orElseGet(() -> timestamp(call, inUtc(call.node()), " UTC"));
  }

  /** The value of a timestamp literal that has no zone in its text. */
  public static Optional<LocalDateTime> localTime(SourceBody body, SparkNode literal) {
    return body.startsWith(literal, WITHOUT_ZONE) ? Optional.of(inUtc(literal)) : Optional.empty();
  }

  /** The body was analyzed in UTC. */
  private static LocalDateTime inUtc(SparkNode literal) {
    Instant instant = Instant.EPOCH.plus(literal.number("value"), ChronoUnit.MICROS);
    return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }

  static Sql date(SparkCall call, LocalDate date) {
    checkYear(call, date.getYear());
    return constant(date, DATE, Layout.text("DATE '" + date + "'"));
  }

  /** A local time stands loosely for the instant that it is in the session's zone. */
  static Sql timestamp(SparkCall call, LocalDateTime time, String zone) {
    checkYear(call, time.getYear());
    String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    int precision = Math.max(0, clock.length() - "00:00:00.".length());
    return constant(
        time,
        new SqlType.Timestamp(precision, !zone.isEmpty()),
        Layout.text("TIMESTAMP '" + time.toLocalDate() + " " + clock + zone + "'"));
  }

  private static void checkYear(SparkCall call, int year) {
    call.require(year >= 1 && year <= 9999, "its year is not between 1 and 9999");
  }
}
