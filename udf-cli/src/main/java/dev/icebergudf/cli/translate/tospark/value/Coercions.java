package dev.icebergudf.cli.translate.tospark.value;

import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.number;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.constant;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;

import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Layout;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Copies Trino's implicit casts, and writes one only where Spark would not make the same. */
public final class Coercions {
  /**
   * Values that are about to be mixed, as the results of a CASE are.
   *
   * @param items their texts, which Spark coerces to one type as Trino does the originals
   * @param shared what is known of any one of them. Its text is a placeholder.
   */
  public record Mix(List<Sql> items, Value shared) {
    public Sql item(int position) {
      return items.get(position);
    }
  }

  private Coercions() {}

  /** A value as a supertype of its own. */
  public static Value to(Value value, SqlType type) {
    return Types.standsFor(value.sparkType(), type)
        ? value.as(value.sql(), type, value.sparkType())
        : exactly(value, type);
  }

  /** A value as a supertype of its own, with just the counterpart of that type in Spark. */
  public static Value exactly(Value value, SqlType type) {
    SqlType wanted = Types.inSpark(type);
    return value.as(convert(value.sql(), wanted), type, wanted);
  }

  public static Value exactly(Value value) {
    return exactly(value, value.type());
  }

  /** An integer as Spark's {@code int}, or an error if it is too large. */
  public static Sql toInt(Value value) {
    return value.sparkType() == BIGINT ? convert(value.sql(), INTEGER) : value.sql();
  }

  /** An integer as the nearest {@code int} that can be negated, for an index or a count. */
  public static Sql toNearestInt(Value value) {
    int limit = Integer.MAX_VALUE;
    Sql nearest =
        choose(
            List.of(
                new When(value.is(">", limit), literal(limit)),
                new When(value.is("<", -limit), literal(-limit))),
            value.sql());
    return toInt(
        value.as(nearest, value.type(), nearest.isConstant() ? nearest.type() : value.sparkType()));
  }

  public static SqlType commonType(List<Value> values) {
    return values.stream().map(Value::type).reduce(UNKNOWN, Types::common);
  }

  /** Mixes values in a place where Spark finds a common type itself. */
  public static Mix mix(List<Value> values) {
    SqlType type = commonType(values);
    Optional<SqlType> inSpark = Optional.of(UNKNOWN);
    for (Value value : values) {
      inSpark = inSpark.flatMap(found -> Types.commonInSpark(found, value.sparkType()));
    }
    return inSpark
        .filter(found -> Types.standsFor(found, type))
        .map(found -> mix(values, type, found))
        .orElseGet(() -> align(values));
  }

  /** Mixes values in a place where Spark wants them to have one type already. */
  public static Mix align(List<Value> values) {
    SqlType type = commonType(values);
    SqlType first = values.get(0).sparkType();
    return values.stream().allMatch(value -> value.sparkType().equals(first))
            && Types.standsFor(first, type)
        ? mix(values, type, first)
        : mix(
            values.stream()
                .map(value -> value.type() == UNKNOWN ? value : exactly(value, type))
                .toList(),
            type,
            Types.inSpark(type));
  }

  private static Mix mix(List<Value> values, SqlType type, SqlType inSpark) {
    List<Value> known = values.stream().filter(value -> value.type() != UNKNOWN).toList();
    Value shared =
        Value.of(NULL, type, inSpark)
            .within(known.stream().map(Value::bounds).reduce(Bounds::union).orElse(Bounds.ANY))
            .ascii(known.stream().allMatch(Value::isAscii))
            .withTimesOf(known);
    return new Mix(values.stream().map(Value::sql).toList(), shared);
  }

  /** A cast that loses nothing. A literal takes a suffix, or an exponent, in its place. */
  private static Sql convert(Sql sql, SqlType wanted) {
    if (sql.type().equals(wanted)) {
      return sql;
    }
    Optional<BigDecimal> number = number(sql).filter(each -> sql.type().isNumeric());
    if (number.isPresent() && wanted == BIGINT) {
      return constant(number.get().longValue(), BIGINT, Layout.text(number.get() + "L"));
    }
    if (number.isPresent()
        && wanted == INTEGER
        && Bounds.exactly(number.get().doubleValue()).fits(INTEGER)) {
      return literal(number.get().longValue());
    }
    return number.isPresent() && wanted == DOUBLE && sql.type() != REAL
        ? literal(number.get().doubleValue())
        : cast(sql, wanted);
  }
}
