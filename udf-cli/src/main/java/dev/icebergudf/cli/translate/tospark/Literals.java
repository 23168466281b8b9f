package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.constant;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.cli.translate.tospark.invocation.OnError;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates literals. */
final class Literals {
  private static final Pattern TIMESTAMP_TEXT =
      Pattern.compile(
          "(?<local>\\d{4}-\\d\\d-\\d\\d(?: \\d\\d:\\d\\d(?::\\d\\d(?:\\.(?<fraction>\\d+))?)?)?)(?: ?(?<zone>[-+A-Z]\\S*))?");

  private Literals() {}

  static Value translate(Place place) {
    SyntaxNode node = place.node();
    return switch (node.kind()) {
      case "NullLiteral" -> Value.of(NULL, UNKNOWN);
      case "BooleanLiteral" -> Value.of(literal(node.says("true")), BOOLEAN);
      case "StringLiteral" -> Value.of(node.string().orElseThrow());
      case "BinaryLiteral" ->
          Value.of(keyword(CharMatcher.whitespace().removeFrom(node.text())), VARBINARY);
      case "NumericLiteral" -> numeric(node.rules().get(0));
      case "IntervalLiteral" -> intervalOf(place, node.rules().get(0));
      default -> typed(place);
    };
  }

  /** Reads an integer, which may have underscores or the prefix of a radix. */
  static long integer(String text) {
    String digits = Ascii.toLowerCase(text).replace("_", "");
    int radix =
        digits.contains("0x") ? 16 : digits.contains("0o") ? 8 : digits.contains("0b") ? 2 : 10;
    return Long.parseLong(radix == 10 ? digits : digits.replaceFirst("0[xob]", ""), radix);
  }

  private static Value numeric(SyntaxNode number) {
    String text =
        number.children().stream().map(SyntaxNode::text).collect(joining()).replace("_", "");
    if (number.is("IntegerLiteral")) {
      return Value.of(integer(text));
    }
    if (number.is("DecimalLiteral")) {
      return decimal(text, "");
    }
    double value = Double.parseDouble(text);
    Sql sql = Double.isFinite(value) ? constant(value, DOUBLE, Layout.text(text)) : literal(value);
    return Value.of(sql, DOUBLE).within(Bounds.exactly(value));
  }

  private static Value decimal(String text, String suffix) {
    BigDecimal value = new BigDecimal(text);
    Decimal type = new Decimal(Math.max(value.precision(), value.scale()), value.scale());
    return Value.of(constant(value, type, Layout.text(text + suffix)), type)
        .within(Bounds.exactly(value.doubleValue()));
  }

  private static Value intervalOf(Place place, SyntaxNode interval) {
    SyntaxNode unit = Syntax.last(interval);
    if (unit.children().size() > 1) {
      throw place.refusal("only an interval of one unit has a rule");
    }
    String amount = interval.string().orElseThrow().strip();
    String signed = Syntax.has(interval, "-") ? ("-" + amount).replace("--", "") : amount;
    return place.apply("INTERVAL", Value.of(signed), Value.of(unit.text()));
  }

  /** A type's name and a text. Trino has read the text, so it is valid. */
  private static Value typed(Place place) {
    String name = Ascii.toLowerCase(Syntax.ownName(place.node()).orElse("double"));
    String text = place.node().string().orElseThrow();
    if (name.equals("timestamp")) {
      return timestamp(place, text);
    }
    if (name.equals("decimal") && text.matches("-?\\d+(\\.\\d+)?")) {
      return decimal(text, text.contains(".") ? "" : "BD");
    }
    if (name.equals("json")) {
      return place.apply("json_parse", Value.of(text));
    }
    SqlType type = TypeReader.named(name).orElseThrow(() -> Context.noRule(place.node()));
    Long number = Longs.tryParse(text);
    if (type.isIntegral() && number != null) {
      return Coercions.exactly(Value.of(number), type);
    }
    if (type == DATE && text.matches("\\d{4}-\\d\\d-\\d\\d")) {
      return Value.of(
          constant(LocalDate.parse(text), DATE, Layout.text("DATE '" + text + "'")), DATE);
    }
    return new Place(place.context(), place.node(), place.scope(), OnError.RAISE)
        .apply("CAST", Value.of(text), Value.of(NULL, type));
  }

  private static Value timestamp(Place place, String text) {
    Matcher parts = TIMESTAMP_TEXT.matcher(text);
    if (!parts.matches()) {
      throw place.refusal(
          "only the form 2025-12-30 10:15:00, with a fraction and a zone if you like, has a rule");
    }
    Timestamp type = new Timestamp(Strings.nullToEmpty(parts.group("fraction")).length(), false);
    Context.checkType(place.node(), type);
    Value local = Value.of(keyword("TIMESTAMP_NTZ '" + parts.group("local") + "'"), type);
    String zone = parts.group("zone");
    if (zone == null) {
      return local;
    }
    Value instant = place.apply("with_timezone", local, Value.of(zone.equals("Z") ? "UTC" : zone));
    // Spark reads a zone only after the seconds.
    String seconds =
        parts.group("local")
            + " 00:00:00".substring(Math.min(9, parts.group("local").length() - 10));
    return instant.as(keyword("TIMESTAMP '" + seconds + " " + zone + "'"));
  }
}
