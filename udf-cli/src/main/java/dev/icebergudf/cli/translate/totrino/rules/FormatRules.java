package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.Nulls.noneIsNull;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions that lay out values as text. */
final class FormatRules {
  private static final Pattern SPECIFIER = Pattern.compile("%([-+ 0,(]*\\d*(?:\\.\\d+)?)(.?)");

  private FormatRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("format_string", "FormatString", FormatRules::formatString);
    rules.add("format_number", "FormatNumber", FormatRules::formatNumber);
    rules.add("mask", "Mask", FormatRules::mask);
  }

  /** Both engines use Java's formatter, but hand it objects of different classes for most types. */
  private static Sql formatString(SparkCall call) {
    Matcher specifiers = SPECIFIER.matcher(call.text(0, "format"));
    int index = 0;
    while (specifiers.find()) {
      String conversion = specifiers.group(2);
      if (!conversion.equals("%")) {
        index++;
        call.require(index < call.arity(), "it has too few arguments");
        SqlType type = call.typeOf(index);
        boolean isSame =
            switch (conversion) {
              case "s" -> type == VARCHAR || type == BOOLEAN || type.isIntegral();
              case "d" -> type.isIntegral();
              case "x", "X" ->
                  type == BIGINT || (type.isIntegral() && call.bounds(index).min() >= 0);
              case "f", "e" -> type == DOUBLE;
              default -> false;
            };
        call.require(
            isSame,
            "there is no rule for " + specifiers.group() + " of " + type.spell(Dialect.SPARK));
        if (type == DOUBLE) {
          call.note(Difference.DOUBLE_TEXT);
        }
      }
    }
    List<Sql> arguments =
        new ArrayList<>(
            call.node().children().stream().limit(index + 1L).map(call::loose).toList());
    if (index == 0) {
      arguments.add(literal("")); // Trino wants at least one.
    }
    return call("format", arguments);
  }

  /** Spark rounds half to even, and keeps the sign of a number that rounds to zero. */
  private static Sql formatNumber(SparkCall call) {
    int digits = call.integer(1, "number of digits");
    call.require(digits >= 0 && digits <= 20, "its number of digits is not between 0 and 20");
    Sql value = call.argument(0);
    Sql format = literal("%,." + digits + "f");
    Sql text;
    if (value.type().isIntegral()) {
      text = call("format", literal(digits == 0 ? "%,d" : "%,d." + "0".repeat(digits)), value);
    } else if (value.type().isFloating()) {
      call.note(Difference.ROUNDING_TIE);
      call.note(Difference.DOUBLE_TEXT);
      text = call("format", format, Coercions.fit(value, DOUBLE));
      if (!call.bounds(0).isFinite()) {
        text = call("replace", text, literal("Infinity"), literal("∞"));
      }
    } else {
      Sql size = RoundingRules.halfEven(call("abs", value).typed(value.type()), digits);
      text =
          concat(
              ifElse(compare(value, "<", 0), literal("-"), literal("")),
              call("format", format, size));
    }
    return onlyIf(noneIsNull(value), text);
  }

  /** Spark goes by UTF-16 units, so an emoji is two other characters. */
  private static Sql mask(SparkCall call) {
    List<Sql> marks = call.node().children().stream().skip(1).map(call::loose).toList();
    call.require(marks.stream().allMatch(Sql::isConstant), "its characters must be literals");

    Sql other = marks.get(3);
    List<Sql> replacements =
        List.of(
            other.constant(String.class).map(mark -> literal(mark + mark)).orElse(other),
            marks.get(0),
            marks.get(1),
            marks.get(2),
            other);
    Sql replace =
        call.lambda(
            "m",
            new SqlType.ArrayOf(VARCHAR),
            match -> {
              List<When> whens = new ArrayList<>();
              for (Sql mark : replacements) {
                Sql group = subscript(match, literal(whens.size() + 1L));
                whens.add(new When(isNotNull(group), mark.isNullLiteral() ? group : mark));
              }
              return choose(whens, NULL);
            });
    return call(
        "regexp_replace",
        call.argument(0),
        literal("([^\\x00-\\uffff])|(\\p{Lu})|(\\p{Ll})|(\\p{Nd})|((?s:.))"),
        replace);
  }
}
