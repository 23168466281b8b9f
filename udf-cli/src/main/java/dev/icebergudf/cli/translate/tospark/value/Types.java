package dev.icebergudf.cli.translate.tospark.value;

import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UUID;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.VARCHAR;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMP;
import static dev.icebergudf.cli.translate.sql.SqlType.Timestamp.TIMESTAMPTZ;

import com.google.common.collect.Streams;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import dev.icebergudf.cli.translate.sql.SqlType.MapOf;
import dev.icebergudf.cli.translate.sql.SqlType.RowOf;
import dev.icebergudf.cli.translate.sql.SqlType.Timestamp;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How the types of the two engines relate, and which type each finds for a mix of two. */
public final class Types {
  /** Spark has no such type, so a value of it is held as its text. */
  public static final SqlType JSON = new SqlType.Other("json");

  private Types() {}

  public static boolean isZoned(SqlType type) {
    return type instanceof Timestamp timestamp && timestamp.zoned();
  }

  public static boolean isNested(SqlType type) {
    return !type.parts().isEmpty();
  }

  /** The part of a type that Spark cannot hold, if it has one. */
  public static Optional<SqlType> missingInSpark(SqlType type) {
    boolean isMissing =
        (type instanceof SqlType.Other && !type.equals(JSON))
            || (type instanceof Timestamp timestamp && timestamp.precision() > 6);
    return isMissing
        ? Optional.of(type)
        : type.parts().stream().flatMap(part -> missingInSpark(part).stream()).findFirst();
  }

  /** The digits after the second. A date has none. */
  public static int precision(SqlType time) {
    return time instanceof Timestamp timestamp ? timestamp.precision() : 0;
  }

  /** The counterpart of a type of Trino's. A field with no name gets that of its position. */
  public static SqlType inSpark(SqlType type) {
    if (type instanceof RowOf row) {
      return new RowOf(
          IntStream.range(0, row.names().size())
              .mapToObj(i -> row.names().get(i).isEmpty() ? "col" + (i + 1) : row.names().get(i))
              .toList(),
          row.parts().stream().map(Types::inSpark).toList());
    }
    if (isNested(type)) {
      return withParts(type, type.parts().stream().map(Types::inSpark).toList());
    }
    if (type instanceof Timestamp timestamp) {
      return timestamp.zoned() ? TIMESTAMPTZ : TIMESTAMP;
    }
    return type == UUID || type.equals(JSON) ? VARCHAR : type;
  }

  /**
   * Whether a type of Spark's shows a value as a type of Trino's does. The width of an integer and
   * the precision of a decimal may differ.
   */
  public static boolean standsFor(SqlType inSpark, SqlType inTrino) {
    SqlType wanted = inSpark(inTrino);
    if (isNested(wanted)) {
      return wanted.getClass() == inSpark.getClass()
          && withParts(wanted, inSpark.parts()).equals(inSpark)
          && Streams.zip(inSpark.parts().stream(), wanted.parts().stream(), Types::standsFor)
              .allMatch(Boolean::booleanValue);
    }
    if (wanted instanceof Decimal decimal) {
      return inSpark instanceof Decimal other && other.scale() == decimal.scale();
    }
    return wanted.isIntegral() ? inSpark.isIntegral() : wanted.equals(inSpark);
  }

  /** Whether two types are the same but for the names of fields. */
  public static boolean isAlike(SqlType one, SqlType other) {
    return isNested(one)
        ? one.getClass() == other.getClass()
            && one.parts().size() == other.parts().size()
            && Streams.zip(one.parts().stream(), other.parts().stream(), Types::isAlike)
                .allMatch(Boolean::booleanValue)
        : one.equals(other);
  }

  /** The decimal that Spark coerces an exact number to. */
  public static Decimal decimalInSpark(SqlType exact) {
    return exact == BIGINT ? new Decimal(20, 0) : TrinoTypes.asDecimal(exact);
  }

  /** Trino's common supertype of two types that have one. */
  public static SqlType common(SqlType one, SqlType other) {
    if (one.equals(other) || one == UNKNOWN || other == UNKNOWN) {
      return one == UNKNOWN ? other : one;
    }
    if (isNested(one)) {
      List<SqlType> parts =
          Streams.zip(one.parts().stream(), other.parts().stream(), Types::common).toList();
      return one instanceof RowOf row && other instanceof RowOf second
          ? new RowOf(
              Streams.zip(
                      row.names().stream(),
                      second.names().stream(),
                      (first, next) -> first.equals(next) ? first : "")
                  .toList(),
              parts)
          : withParts(one, parts);
    }
    if (!one.isNumeric()) {
      return new Timestamp(
          Math.max(precision(one), precision(other)), isZoned(one) || isZoned(other));
    }
    SqlType common = TrinoTypes.commonNumber(one, other);
    return common instanceof Decimal wide
        ? new Decimal(Math.min(wide.precision(), Decimal.MAX_PRECISION), wide.scale())
        : common;
  }

  /** Spark's common type of two of its own, where every release finds the same in ANSI mode. */
  public static Optional<SqlType> commonInSpark(SqlType one, SqlType other) {
    if (one.equals(other) || one == UNKNOWN || other == UNKNOWN) {
      return Optional.of(one == UNKNOWN ? other : one);
    }
    if (one instanceof ArrayOf array && other instanceof ArrayOf second) {
      return commonInSpark(array.element(), second.element()).map(ArrayOf::new);
    }
    if (isNested(one)) {
      return Optional.empty();
    }
    if (one.isFloating() || other.isFloating()) {
      return Optional.of(DOUBLE);
    }
    if (one instanceof Decimal || other instanceof Decimal) {
      Decimal wide = decimalInSpark(one).widenedFor(decimalInSpark(other));
      return wide.precision() <= Decimal.MAX_PRECISION ? Optional.of(wide) : Optional.empty();
    }
    return Optional.of(inSpark(common(one, other)));
  }

  private static SqlType withParts(SqlType nested, List<SqlType> parts) {
    if (nested instanceof RowOf row) {
      return new RowOf(row.names(), parts);
    }
    return nested instanceof MapOf
        ? new MapOf(parts.get(0), parts.get(1))
        : new ArrayOf(parts.get(0));
  }
}
