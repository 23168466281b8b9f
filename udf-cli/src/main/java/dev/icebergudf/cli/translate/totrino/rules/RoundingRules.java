package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.Expressions.tryCast;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import java.math.BigDecimal;
import java.util.List;

/** Rounding. Spark rounds a double as the decimal that it prints as, and Trino as it is stored. */
final class RoundingRules {
  /** A double this large has no fraction. */
  private static final double WHOLE = 1e16;

  /** The digits after the point that a decimal has room for, beside such a double's before it. */
  private static final int MAX_SCALE = 21;

  private RoundingRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("round", "Round", RoundingRules::halfUp);
    rules.add("bround", "BRound", RoundingRules::halfEven);
    rules.add("rint", "Rint", call -> halfEven(call.argument(0), 0));
    rules.add("floor", "Floor RoundFloor", call -> toWhole(call, "floor"));
    rules.add("ceil", "Ceil RoundCeil", call -> toWhole(call, call.spelling("ceil", "ceiling")));
  }

  private static int scale(SparkCall call) {
    int scale = call.integer(1, "number of digits");
    call.require(Math.abs(scale) <= MAX_SCALE, "it rounds to more than " + MAX_SCALE + " digits");
    return scale;
  }

  private static Sql halfUp(SparkCall call) {
    int scale = scale(call);
    Sql value =
        call.type().isFloating()
            ? Coercions.fit(call.loose(0), DOUBLE)
            : call.loose(0).type() instanceof SqlType.Decimal ? call.loose(0) : call.argument(0);
    if (!call.type().isFloating() || scale == 0) {
      if (call.type().isIntegral() && scale < 0 && !call.node().flag("ansiEnabled")) {
        call.note(Difference.OVERFLOW);
      }
      Sql rounded = scale == 0 ? call("round", value) : call("round", value, literal(scale));
      return call.type() == REAL
          ? cast(rounded, REAL)
          : rounded.typed(roundedType(value.type(), scale == 0));
    }
    return scale > 0
        ? throughDecimal(
            call,
            value,
            WHOLE,
            cast(value, new SqlType.Decimal(SqlType.Decimal.MAX_PRECISION, scale)))
        : throughDecimal(
            call,
            value,
            1e37,
            call(
                "round",
                cast(
                    call("truncate", value), new SqlType.Decimal(SqlType.Decimal.MAX_PRECISION, 0)),
                literal(scale)));
  }

  /**
   * The type that Trino's {@code round} gives. With a number of digits, a decimal keeps its scale.
   */
  private static SqlType roundedType(SqlType type, boolean toWhole) {
    if (!(type instanceof SqlType.Decimal decimal)) {
      return type;
    }
    return toWhole
        ? new SqlType.Decimal(decimal.integerDigits() + Math.min(1, decimal.scale()), 0)
        : new SqlType.Decimal(
            Math.min(SqlType.Decimal.MAX_PRECISION, decimal.precision() + 1), decimal.scale());
  }

  /** A decimal as a double, unless the double that it came from is past a limit or not finite. */
  private static Sql throughDecimal(SparkCall call, Sql value, double limit, Sql decimal) {
    Sql isWithin =
        call.bounds(0).magnitude() < limit
            ? TRUE
            : compare(call("abs", value), "<", literal(limit));
    return Coercions.fit(ifElse(isWithin, cast(decimal, DOUBLE), value).typed(DOUBLE), call.type());
  }

  private static Sql halfEven(SparkCall call) {
    int scale = scale(call);
    Sql value = call.argument(0);
    if (call.type().isFloating()) {
      call.require(scale >= 0 && scale <= 5, "there is no rule for so many digits of a double");
      Sql wide = Coercions.fit(value, DOUBLE);
      return scale == 0
          ? Coercions.fit(halfEven(wide, 0), call.type())
          : throughDecimal(
              call,
              wide,
              WHOLE / 10,
              halfEven(
                  cast(wide, new SqlType.Decimal(SqlType.Decimal.MAX_PRECISION - 1, MAX_SCALE + 1)),
                  scale));
    }
    call.require(
        call.node().flag("ansiEnabled") || !call.type().isIntegral(),
        "it may wrap around outside ANSI mode");
    return cast(
        halfEven(Coercions.fit(value, TrinoTypes.asDecimal(value.type())), scale), call.type());
  }

  /**
   * Takes a decimal, or a double with a scale of 0. A tie above an even digit goes towards zero.
   */
  static Sql halfEven(Sql value, int scale) {
    boolean isDouble = value.type() == DOUBLE;
    if (value.type() instanceof SqlType.Decimal decimal && decimal.scale() <= scale) {
      return value;
    }
    BigDecimal unit = BigDecimal.ONE.movePointLeft(scale);
    Sql twice = Coercions.decimal(unit.add(unit));
    Sql half = Coercions.decimal(unit.multiply(new BigDecimal("0.5")));
    List<Sql> arguments = isDouble ? List.of(value) : List.of(value, literal(scale));
    return ifElse(
            compare(call("abs", modulo(value, scale == 0 ? literal(2) : twice)), "=", half),
            call("truncate", arguments),
            call("round", arguments))
        .typed(roundedType(value.type(), false));
  }

  private static Sql toWhole(SparkCall call, String function) {
    Sql value = call.loose(0);
    if (call.arity() == 2) {
      int scale = scale(call);
      call.require(
          TrinoTypes.asDecimal(call.typeOf(0)).precision() + 2 * Math.abs(scale) + 3
              < SqlType.Decimal.MAX_PRECISION,
          "it needs more than 38 digits");
      Sql scaled = times(call.argument(0), Coercions.decimal(BigDecimal.ONE.movePointRight(scale)));
      return cast(
          times(call(function, scaled), Coercions.decimal(BigDecimal.ONE.movePointLeft(scale))),
          call.type());
    }
    if (value.type().isIntegral() && (call.typeOf(0) != DOUBLE || value.type() != BIGINT)) {
      return value;
    }
    Sql whole = call(function, call.argument(0));
    if (call.type() != BIGINT) {
      return whole;
    }
    if (call.bounds(0).fits(BIGINT)) {
      return cast(whole, BIGINT);
    }
    return coalesce(tryCast(whole, BIGINT), saturated(call.argument(0), BIGINT)).typed(BIGINT);
  }

  /** What Java makes of a double that is too large for an integral type, or is NaN. */
  static Sql saturated(Sql value, SqlType type) {
    long greatest = -1L >>> (Long.SIZE + 1 - type.bits());
    return choose(
        List.of(
            new When(compare(value, ">", 0), literal(greatest)),
            new When(compare(value, "<", 0), literal(-greatest - 1)),
            new When(call("is_nan", value), literal(0))),
        NULL);
  }
}
