package dev.icebergudf.spark.type;

import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/** The casts that a call adds, of its arguments and of its result. */
public final class Casts {
  private Casts() {}

  /**
   * The value in a type, under the caller's time zone and ANSI setting; empty if it has no cast.
   */
  public static Optional<Expression> cast(Expression value, DataType type) {
    if (value.dataType().equals(type)) {
      return Optional.of(value);
    }
    Expression cast = explicitCast(value, type);
    return cast.resolved() ? Optional.of(cast) : Optional.empty();
  }

  public static Expression explicitCast(Expression value, DataType type) {
    return new Cast(value, type, Option.apply(SQLConf.get().sessionLocalTimeZone()));
  }
}
