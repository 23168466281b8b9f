package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Conditions.number;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.constant;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.sandbox.sql.Dialect;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Trino's implicit conversions. An expression may be <em>loose</em>: of another type than Spark
 * gave it, with the same value. {@code length(s)} is a bigint for Spark's int, and a cast that
 * Spark added is left out where Trino adds it too. It gets a CAST only where the type matters.
 */
public final class Coercions {
  private Coercions() {}

  /** Gives a loose expression the type that it stands for. A number is spelled anew. */
  public static Sql fit(Sql value, SqlType type) {
    if (value.type().equals(type) || type == UNKNOWN) {
      return value;
    }
    if (type.contains(UNKNOWN::equals)) {
      // No cast can name the type of a bare NULL, but Trino has inferred it as Spark did.
      return value.isNullLiteral() ? value : value.typed(type);
    }
    if (value.isNullLiteral()) {
      return constant(null, type, cast(value, type).layout());
    }
    return number(value)
        .filter(known -> type.isNumeric())
        .map(known -> numeral(known, type))
        .orElseGet(() -> cast(value, type));
  }

  /** A literal of a numeric type that holds the value. */
  public static Sql numeral(BigDecimal value, SqlType type) {
    if (type == DOUBLE) {
      return literal(value.doubleValue());
    }
    if (type instanceof SqlType.Decimal decimal) {
      Sql natural = decimal(value.setScale(decimal.scale(), RoundingMode.HALF_UP));
      Sql written =
          value.scale() == 0 && value.precision() < 19 ? literal(value.longValue()) : natural;
      return natural.type().equals(type)
          ? natural
          : constant(value, type, cast(written, type).layout());
    }
    if (type == REAL) {
      return constant(value.doubleValue(), type, Layout.text("REAL '" + value.floatValue() + "'"));
    }
    Sql plain = literal(value.longValue());
    String keyword = Ascii.toUpperCase(type.spell(Dialect.TRINO));
    return plain.type() == type
        ? plain
        : constant(value.longValue(), type, Layout.text(keyword + " '" + value.longValue() + "'"));
  }

  /** A decimal literal, which has as many digits as are written. */
  public static Sql decimal(BigDecimal value) {
    String digits = value.toPlainString();
    return constant(
        value,
        new SqlType.Decimal(Math.max(value.precision(), value.scale()), value.scale()),
        Layout.text(value.scale() == 0 ? "DECIMAL '" + digits + "'" : digits));
  }

  /**
   * Casts as few of some values as it takes for Trino to bring them all to a type, or to one that
   * holds the same exact numbers.
   */
  public static List<Sql> unify(List<Sql> values, SqlType type) {
    if (commonType(values).filter(common -> standsFor(common, type)).isPresent()) {
      return values;
    }
    List<Sql> one = new ArrayList<>(values);
    int chosen =
        IntStream.range(0, values.size())
            .filter(i -> number(values.get(i)).isPresent())
            .findFirst()
            .orElse(Math.max(0, Iterables.indexOf(values, value -> !value.isNullLiteral())));
    one.set(chosen, fit(values.get(chosen), type));
    return commonType(one).filter(type::equals).isPresent()
        ? one
        : values.stream().map(value -> fit(value, type)).toList();
  }

  private static boolean standsFor(SqlType actual, SqlType wanted) {
    return actual.equals(wanted) || (isExact(actual) && isExact(wanted)) || wanted == UNKNOWN;
  }

  /** The type that Trino brings some values to, if it loses no digits of an exact number. */
  public static Optional<SqlType> commonType(List<Sql> values) {
    Optional<SqlType> common = Optional.of(UNKNOWN);
    for (Sql value : values) {
      common = common.flatMap(type -> commonType(type, value.type()));
    }
    return common;
  }

  /** Whether Trino converts the one type to the other wherever that is needed. */
  public static boolean isImplicit(SqlType from, SqlType to) {
    return commonType(from, to).filter(to::equals).isPresent();
  }

  private static Optional<SqlType> commonType(SqlType a, SqlType b) {
    if (a.equals(b) || a == UNKNOWN || b == UNKNOWN) {
      return Optional.of(a == UNKNOWN ? b : a);
    }
    if (a.isNumeric() && b.isNumeric()) {
      return Optional.of(TrinoTypes.commonNumber(a, b))
          .filter(
              type ->
                  !(type instanceof SqlType.Decimal decimal
                      && decimal.precision() > SqlType.Decimal.MAX_PRECISION));
    }
    if (a instanceof SqlType.Timestamp x && b instanceof SqlType.Timestamp y) {
      return Optional.of(
          new SqlType.Timestamp(Math.max(x.precision(), y.precision()), x.zoned() || y.zoned()));
    }
    if ((a == DATE && b instanceof SqlType.Timestamp)
        || (b == DATE && a instanceof SqlType.Timestamp)) {
      return Optional.of(a == DATE ? b : a);
    }
    if (a instanceof SqlType.ArrayOf x && b instanceof SqlType.ArrayOf y) {
      return commonType(x.element(), y.element()).map(SqlType.ArrayOf::new);
    }
    if (a instanceof SqlType.MapOf x && b instanceof SqlType.MapOf y) {
      return commonType(x.key(), y.key())
          .flatMap(
              key -> commonType(x.value(), y.value()).map(value -> new SqlType.MapOf(key, value)));
    }
    return Optional.empty();
  }

  public static boolean isExact(SqlType type) {
    return type.isNumeric() && !type.isFloating();
  }
}
