package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.subscript;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARBINARY;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.pattern.Regex;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.Instants;
import dev.icebergudf.cli.translate.totrino.expression.Intervals;
import dev.icebergudf.cli.translate.totrino.expression.Mode;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.cli.translate.totrino.expression.TextParsing;
import dev.icebergudf.sandbox.plan.SparkNode;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Casts, both those that the author wrote and those that Spark added. */
final class CastRules {
  private final SparkCall call;
  private final Mode mode;

  private CastRules(SparkCall call, Mode mode) {
    this.call = call;
    this.mode = mode;
  }

  static void addTo(RuleTable.Family rules) {
    rules.add("CAST and try_cast", "Cast", CastRules::translate);
  }

  private static Sql translate(SparkCall call) {
    SqlType to = call.type();
    CastRules casts = new CastRules(call, Mode.of(call));
    if (call.child(0).type().name().equals("interval day") && to.isIntegral()) {
      return casts.convert(
          Intervals.of(call, call.child(0)).count(call, "day"), to, Bounds.of(INTEGER));
    }
    SqlType from = call.typeOf(0);
    Sql value = call.loose(call.child(0), call.facts());
    if (from.equals(to) && !value.isNullLiteral()) {
      return call.node().flag("isExplicit") ? cast(value, to) : value;
    }
    if (value.isNullLiteral()
        || (Coercions.isImplicit(from, to) && from != REAL)
        || (from == REAL && to == DOUBLE)) {
      if (from.equals(TIMESTAMP) && !value.isConstant()) {
        Instants.noteRepeatedHour(call);
      }
      // A column of bare NULLs would leave Trino to choose among overloads.
      boolean isLoose =
          !call.node().flag("isExplicit")
              && Coercions.isImplicit(value.type(), to)
              && (value.type() != UNKNOWN || value.isNullLiteral());
      return isLoose ? value : value.isNullLiteral() ? Coercions.fit(value, to) : cast(value, to);
    }
    if (!call.node().flag("isExplicit")
        && value.constant(Long.class).isPresent()
        && to instanceof SqlType.Decimal
        && call.bounds(0).fits(to)) {
      return value; // Spark gives a literal beside a decimal just the digits that it has.
    }
    if (from == VARCHAR && to.isIntegral() && isDigits(call.child(0))) {
      return casts.mode == Mode.ANSI ? cast(value, to) : tryCast(value, to);
    }
    if (from instanceof SqlType.Timestamp && !to.isNumeric()) {
      return casts.convert(Instants.wallClock(call, call.child(0), to != DATE), from, to);
    }
    boolean keepsType =
        Coercions.isExact(from)
            && Coercions.isExact(value.type())
            && (to.isNumeric()
                || TrinoTypes.asDecimal(from).scale()
                    == TrinoTypes.asDecimal(value.type()).scale());
    return casts.convert(keepsType ? value : call.argument(0), to, call.bounds(0));
  }

  /** Whether a text has only ASCII digits and perhaps a sign, which both engines read alike. */
  private static boolean isDigits(SparkNode text) {
    Optional<String> pattern =
        text.children().stream()
            .skip(1)
            .findFirst()
            .filter(each -> each.is("Literal"))
            .flatMap(each -> each.find("value", String.class));
    return switch (text.kind()) {
      case "Conv" ->
          text.child(2).is("Literal")
              && text.child(2).find("value", Long.class).equals(Optional.of(10L));
      case "DateFormatClass" ->
          pattern.filter(each -> each.matches("(?!.*MMM)[yMdHms]+")).isPresent();
      case "RegExpExtract" ->
          pattern.isPresent()
              && text.child(2).is("Literal")
              && text.child(2)
                  .find("value", Long.class)
                  .filter(
                      group -> Regex.ofSpark(pattern.get()).capturesOnlyDigits(group.intValue()))
                  .isPresent();
      default -> false;
    };
  }

  /** The text that Spark's cast makes of a value. */
  static Sql toText(SparkCall call, Sql value) {
    return new CastRules(call, Mode.ANSI).convert(value, value.type(), VARCHAR);
  }

  private Sql convert(Sql value, SqlType to, Bounds bounds) {
    return value.type().isNumeric() && to.isNumeric()
        ? number(value, to, bounds)
        : convert(value, value.type(), to);
  }

  private Sql convert(Sql value, SqlType from, SqlType to) {
    if (from.equals(to)) {
      return value;
    }
    if (from == UNKNOWN) {
      return cast(value, to);
    }
    if (from.isNumeric() && to.isNumeric()) {
      return number(value, to, Bounds.of(from));
    }
    if (from == VARCHAR) {
      return new TextParsing(call, mode).parse(value, to);
    }
    if (to == VARCHAR) {
      return text(value, from).typed(VARCHAR);
    }
    if (from.isNumeric() && to == BOOLEAN) {
      return comparison(value, "<>", literal(0));
    }
    if (from instanceof SqlType.Timestamp && to == BIGINT) {
      return Instants.epochSeconds(value);
    }
    if (from.isIntegral() && to.equals(TIMESTAMPTZ)) {
      call.note(Difference.DISTANT_DATES);
      return cast(call("from_unixtime", value), to);
    }
    if ((from == BOOLEAN && to.isNumeric()) || (isTemporal(from) && isTemporal(to))) {
      return cast(value, to);
    }
    call.require(
        !from.parts().isEmpty(),
        "there is no rule for a cast from "
            + from.spell(Dialect.SPARK)
            + " to "
            + to.spell(Dialect.SPARK));
    return nested(value, from, to).typed(to);
  }

  private static boolean isTemporal(SqlType type) {
    return type == DATE || type instanceof SqlType.Timestamp;
  }

  /** Spark cuts off a fraction, where Trino rounds it. */
  private Sql number(Sql value, SqlType to, Bounds bounds) {
    SqlType from = value.type();
    if (to.isFloating() || Coercions.isImplicit(from, to)) {
      return cast(value, to);
    }
    boolean fits =
        bounds.fits(to)
            && !(to instanceof SqlType.Decimal && !bounds.plus(Bounds.between(-1, 1)).fits(to));
    if (to instanceof SqlType.Decimal) {
      Sql wide = from == REAL ? cast(value, DOUBLE) : value;
      if (mode != Mode.ANSI && !fits) {
        return tryCast(wide, to);
      }
      return onlyIf(
          from.isFloating() && !bounds.isFinite() ? call("is_finite", value) : TRUE,
          cast(wide, to));
    }
    boolean isWhole =
        from.isIntegral()
            || (from instanceof SqlType.Decimal decimal && decimal.scale() == 0)
            || value.operandsOf("round").filter(parts -> parts.size() == 1).isPresent();
    Sql whole = isWhole ? value : call("truncate", value);
    if (fits) {
      return cast(whole, to);
    }
    if (mode == Mode.LEGACY && from.isFloating() && to.bits() >= Integer.SIZE) {
      return coalesce(tryCast(whole, to), RoundingRules.saturated(value, to)).typed(to);
    }
    if (mode == Mode.LEGACY) {
      call.note(Difference.OVERFLOW);
    }
    Sql result = mode == Mode.TRY ? tryCast(whole, to) : cast(whole, to);
    // The greatest long, as a double, is one more than that, and Spark takes it back.
    return from.isFloating() && to == BIGINT
        ? ifElse(compare(value, "=", literal(0x1p63)), literal(Long.MAX_VALUE), result)
        : result;
  }

  private Sql text(Sql value, SqlType from) {
    if (from == VARBINARY) {
      return call("from_utf8", value);
    }
    if (from.isFloating()) {
      call.note(Difference.DOUBLE_TEXT);
      return onlyIf(isNotNull(value), call("format", literal("%s"), value));
    }
    if (from instanceof SqlType.Timestamp) {
      Sql digits = cast(Coercions.fit(value, TIMESTAMP), VARCHAR);
      return call("regexp_replace", digits, literal("\\.?0{1,6}$"));
    }
    if (from instanceof SqlType.Decimal decimal) {
      call.require(
          mode != Mode.LEGACY || decimal.scale() <= 6,
          "outside ANSI mode, Spark writes a small decimal with an exponent");
    }
    if (from instanceof SqlType.ArrayOf array && array.element().parts().isEmpty()) {
      Sql items = array.element() == VARCHAR ? value : each(value, array.element(), VARCHAR);
      return concat(
          concat(literal("["), call("array_join", items, literal(", "), literal("null"))),
          literal("]"));
    }
    call.require(from.parts().isEmpty(), "there is no rule for such a nested value as text");
    return value
        .constant(Long.class)
        .filter(each -> !call.node().flag("isExplicit"))
        .map(each -> literal(each.toString()))
        .orElseGet(() -> cast(value, VARCHAR));
  }

  /** A list, a map or a struct, part by part. */
  private Sql nested(Sql value, SqlType from, SqlType to) {
    if (isWidening(from, to)) {
      return to.contains(UNKNOWN::equals) ? value : cast(value, to);
    }
    if (from instanceof SqlType.ArrayOf) {
      return each(value, from.parts().get(0), to.parts().get(0));
    }
    if (from instanceof SqlType.MapOf map) {
      call.require(
          map.key().equals(to.parts().get(0)), "Spark may keep two keys that a cast makes equal");
      Sql key = variable("k", map.key());
      Sql item = variable("x", map.value());
      return call(
          "transform_values",
          value,
          call.lambda(List.of(key, item), part(item, to.parts().get(1))));
    }
    List<Sql> fields =
        IntStream.range(0, from.parts().size())
            .mapToObj(
                i ->
                    part(
                        subscript(value, literal(i + 1L)).typed(from.parts().get(i)),
                        to.parts().get(i)))
            .toList();
    return onlyIf(isNotNull(value), cast(call("ROW", fields), to));
  }

  private static boolean isWidening(SqlType from, SqlType to) {
    return Coercions.isImplicit(from, to)
        || (!from.parts().isEmpty()
            && Streams.zip(from.parts().stream(), to.parts().stream(), CastRules::isWidening)
                .allMatch(each -> each));
  }

  private Sql each(Sql array, SqlType from, SqlType to) {
    return call("transform", array, call.lambda("x", from, element -> part(element, to)));
  }

  private Sql part(Sql value, SqlType to) {
    boolean isInstant = value.type().equals(TIMESTAMPTZ);
    return Coercions.fit(
        convert(isInstant ? Instants.inSessionZone(value) : value, value.type(), to), to);
  }

  private Sql variable(String name, SqlType type) {
    return call.body().variables().variable(name, type);
  }
}
