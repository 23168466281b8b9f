package dev.icebergudf.cli.translate.sql;

import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;

import dev.icebergudf.cli.translate.sql.SqlType.Decimal;

/** How Trino coerces numbers, which a translation in either direction must follow. */
public final class TrinoTypes {
  private TrinoTypes() {}

  /** The decimal that an exact number is coerced to. */
  public static Decimal asDecimal(SqlType exact) {
    return exact instanceof Decimal decimal
        ? decimal
        : new Decimal(String.valueOf(Long.MAX_VALUE >> (Long.SIZE - exact.bits())).length(), 0);
  }

  /** The common supertype of two numbers, if a decimal could have any number of digits. */
  public static SqlType commonNumber(SqlType one, SqlType other) {
    if (one.isFloating() || other.isFloating()) {
      return one == DOUBLE || other == DOUBLE ? DOUBLE : REAL;
    }
    if (one.isIntegral() && other.isIntegral()) {
      return one.bits() > other.bits() ? one : other;
    }
    return asDecimal(one).widenedFor(asDecimal(other));
  }
}
