package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UUID;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.EMPTY_TEXT;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.UntranslatableException;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Trino's {@code format}. Both engines call Java's formatter, but hand it different objects. */
final class Formats {
  private static final Pattern SPECIFIER =
      Pattern.compile("%(?<flags>[-#+ 0,(]*)(?<width>\\d*)(?:\\.(?<digits>\\d{1,2}))?(?<kind>.?)");

  private Formats() {}

  static Value format(Invocation use) {
    Matcher specifier = SPECIFIER.matcher(use.constantText(0, "format"));
    StringBuilder format = new StringBuilder();
    List<Sql> arguments = new ArrayList<>();
    while (specifier.find()) {
      String written = specifier.group();
      if (!written.equals("%%") && !written.equals("%n")) {
        if (arguments.size() + 1 == use.size()) {
          throw use.refusal("its format has too few arguments");
        }
        Value value = use.argument(arguments.size() + 1);
        if (value.type() instanceof Decimal && specifier.group("kind").equals("f")) {
          arguments.add(decimal(use, specifier, value));
          written =
              "%" + specifier.group("flags").replace(",", "") + specifier.group("width") + "s";
        } else {
          arguments.add(argument(use, specifier, value));
        }
      }
      specifier.appendReplacement(format, Matcher.quoteReplacement(written));
    }
    arguments.add(0, literal(specifier.appendTail(format).toString()));
    return Value.of(call("format_string", arguments).withNullable(false), VARCHAR);
  }

  private static Sql argument(Invocation use, Matcher specifier, Value value) {
    SqlType type = value.type();
    String kind = specifier.group("kind");
    if (kind.equals("s") && type.isFloating()) {
      use.note(Difference.DOUBLE_TEXT);
      return value.sql();
    }
    if (kind.equals("s") && (type == DATE || type instanceof Decimal)) {
      // Java writes a decimal below a millionth with an exponent.
      if (type instanceof Decimal decimal && decimal.scale() > 6) {
        throw unsupported(use, specifier, value);
      }
      return cast(value.sql(), VARCHAR);
    }
    boolean isAlike =
        switch (kind) {
          case "s" -> type.isIntegral() || Set.of(VARCHAR, BOOLEAN, UUID, UNKNOWN).contains(type);
          case "b" -> type == BOOLEAN;
          case "d", "x", "X", "o" -> type.isIntegral();
          case "f", "e", "E", "g" -> type.isFloating();
          default -> false;
        };
    if (!isAlike) {
      throw unsupported(use, specifier, value);
    }
    // Trino formats every integer as a long, which shows in the bits of a negative one.
    return "xXo".contains(kind) ? Coercions.exactly(value, BIGINT).sql() : value.sql();
  }

  /** Spark hands the formatter a decimal of its own, so the digits are written first. */
  private static Sql decimal(Invocation use, Matcher specifier, Value value) {
    String flags = specifier.group("flags");
    if (!flags.matches("[-,]*")) {
      throw unsupported(use, specifier, value);
    }
    int digits = Integer.parseInt(Objects.requireNonNullElse(specifier.group("digits"), "6"));
    String pattern =
        (flags.contains(",") ? "#,##0" : "0") + (digits > 0 ? "." : "") + "0".repeat(digits);
    Sql text = call("format_number", value.sql(), literal(pattern));
    if (digits < TrinoTypes.asDecimal(value.type()).scale()) {
      // Java rounds half up and keeps the sign of what becomes zero, and format_number does not.
      Sql rounded = call("round", call("abs", value.sql()), literal(digits));
      text =
          concat(
              ifElse(value.is("<", 0), literal("-"), EMPTY_TEXT),
              call("format_number", rounded, literal(pattern)));
    }
    // Java cuts the word for a null to the number of digits.
    int shown = specifier.group("digits") == null ? 4 : Math.min(digits, 4);
    return coalesce(text, literal("null".substring(0, shown)));
  }

  private static UntranslatableException unsupported(
      Invocation use, Matcher specifier, Value value) {
    return use.refusal(
        "Spark does not write a %s by '%s' as Trino does"
            .formatted(value.type().spell(Dialect.TRINO), specifier.group()));
  }
}
