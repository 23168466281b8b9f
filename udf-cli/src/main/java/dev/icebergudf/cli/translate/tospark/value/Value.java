package dev.icebergudf.cli.translate.tospark.value;

import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DATE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import java.util.List;

/**
 * An expression of Trino's, written for Spark.
 *
 * @param sql its text and its type in Spark, which need only {@link Types#standsFor} Trino's. So
 *     {@code length(s)} stays an {@code int}, and is cast only where its width matters.
 * @param type its type in Trino
 * @param zone the zone of each instant in it
 * @param isAscii whether it is text that can hold nothing but ASCII
 * @param isDistant whether arithmetic may have taken a date in it past the year 9999
 */
public record Value(
    Sql sql, SqlType type, Bounds bounds, Zone zone, boolean isAscii, boolean isDistant) {

  /** A value whose type in Spark is the counterpart of its type in Trino. */
  public static Value of(Sql sql, SqlType type) {
    return of(sql, type, Types.inSpark(type));
  }

  public static Value of(Sql sql, SqlType type, SqlType inSpark) {
    return new Value(sql.typed(inSpark), type, Bounds.of(type), Zone.SESSION, false, false);
  }

  public static Value of(long number) {
    Sql sql = literal(number);
    return of(sql, sql.type()).within(Bounds.exactly((double) number));
  }

  public static Value of(String text) {
    return of(literal(text), VARCHAR).ascii(CharMatcher.ascii().matchesAllOf(text));
  }

  /** A {@code bigint} of Trino's that Spark's function gives as an {@code int}. */
  public static Value ofInt(Sql sql, Bounds bounds) {
    return of(sql, BIGINT, INTEGER).within(bounds.whole());
  }

  public SqlType sparkType() {
    return sql.type();
  }

  /** The same value, or some of the same elements, in other words of the same type. */
  public Value as(Sql other) {
    return as(other, type, sql.type());
  }

  /** The same numbers, texts or times in other types, as when an element is taken from an array. */
  public Value as(Sql other, SqlType inTrino, SqlType inSpark) {
    return new Value(other.typed(inSpark), inTrino, bounds, zone, isAscii, isDistant);
  }

  /** An element, a key, a value or a field, by its position among the parts of the type. */
  public Value part(int position, Sql other) {
    SqlType part = type.parts().get(position);
    Value value = as(other.orNull(), part, sql.type().parts().get(position));
    return type instanceof ArrayOf ? value : value.within(Bounds.of(part)).ascii(false);
  }

  /** An array of such values. */
  public Value array(Sql other) {
    return as(other, new ArrayOf(type), new ArrayOf(sql.type()));
  }

  public Value within(Bounds narrower) {
    return new Value(sql, type, narrower, zone, isAscii, isDistant);
  }

  public Value inZone(Zone other) {
    return new Value(sql, type, bounds, other, isAscii, isDistant);
  }

  public Value ascii(boolean holdsOnlyAscii) {
    return new Value(sql, type, bounds, zone, holdsOnlyAscii, isDistant);
  }

  public Value distant() {
    return new Value(sql, type, bounds, zone, isAscii, true);
  }

  /** Takes over what is known of the times in the values that it is computed from. */
  public Value withTimesOf(List<Value> sources) {
    List<Value> times = sources.stream().filter(Value::holdsTime).toList();
    Zone shared =
        zone.equals(Zone.SESSION) && type.contains(Types::isZoned)
            ? times.stream().map(Value::zone).reduce(Zone::or).orElse(zone)
            : zone;
    boolean distant = holdsTime() && (isDistant || times.stream().anyMatch(Value::isDistant));
    return new Value(
        sql, type, bounds, type.contains(Types::isZoned) ? shared : Zone.SESSION, isAscii, distant);
  }

  public boolean canBeNan() {
    return type.contains(SqlType::isFloating) && !bounds.isFinite();
  }

  /** A test for a guard, which is the constant false where the bounds say that it never holds. */
  public Sql is(String operator, long number) {
    boolean canHold =
        (operator.contains("<") && bounds.min() < number)
            || (operator.contains(">") && bounds.max() > number)
            || (operator.contains("=") && bounds.holds((double) number));
    return canHold ? compare(sql, operator, number) : FALSE;
  }

  private boolean holdsTime() {
    return type.contains(part -> part == DATE || part instanceof Timestamp);
  }
}
