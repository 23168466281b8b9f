package dev.icebergudf.cli.translate.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.function.Predicate;

/** The type of an expression. The engines have more of these than Iceberg has. */
public sealed interface SqlType {
  /** As a cast names it. */
  String spell(Dialect dialect);

  default boolean isIntegral() {
    return this == Simple.TINYINT
        || this == Simple.SMALLINT
        || this == Simple.INTEGER
        || this == Simple.BIGINT;
  }

  /** The width of an integral type. */
  default int bits() {
    return Byte.SIZE
        << List.of(Simple.TINYINT, Simple.SMALLINT, Simple.INTEGER, Simple.BIGINT).indexOf(this);
  }

  default boolean isFloating() {
    return this == Simple.REAL || this == Simple.DOUBLE;
  }

  default boolean isNumeric() {
    return isIntegral() || isFloating() || this instanceof Decimal;
  }

  /** The types of its elements, keys and values, or fields. */
  default List<SqlType> parts() {
    return List.of();
  }

  /** Whether it, or a part of it at any depth, passes a test. */
  default boolean contains(Predicate<SqlType> test) {
    return test.test(this) || parts().stream().anyMatch(part -> part.contains(test));
  }

  /** The types that a name alone describes. */
  enum Simple implements SqlType {
    /** The type of a bare NULL, and of an expression whose type no rule needs. */
    UNKNOWN("unknown", "void"),
    BOOLEAN("boolean", "boolean"),
    TINYINT("tinyint", "tinyint"),
    SMALLINT("smallint", "smallint"),
    INTEGER("integer", "int"),
    BIGINT("bigint", "bigint"),
    REAL("real", "float"),
    DOUBLE("double", "double"),
    VARCHAR("varchar", "string"),
    VARBINARY("varbinary", "binary"),
    UUID("uuid", "string"),
    DATE("date", "date"),
    YEAR_MONTH_INTERVAL("interval year to month", "interval year to month"),
    DAY_TIME_INTERVAL("interval day to second", "interval day to second");

    private final String trino;
    private final String spark;

    Simple(String trino, String spark) {
      this.trino = trino;
      this.spark = spark;
    }

    @Override
    public String spell(Dialect dialect) {
      return dialect == Dialect.TRINO ? trino : spark;
    }
  }

  /** An exact number with some of its digits after the point. */
  record Decimal(int precision, int scale) implements SqlType {
    public static final int MAX_PRECISION = 38;

    public int integerDigits() {
      return precision - scale;
    }

    /** The type that holds the values of both, which may have too many digits. */
    public Decimal widenedFor(Decimal other) {
      int digits = Math.max(scale, other.scale);
      return new Decimal(Math.max(integerDigits(), other.integerDigits()) + digits, digits);
    }

    @Override
    public String spell(Dialect dialect) {
      return "decimal(" + precision + ", " + scale + ")";
    }
  }

  /** A local time or an instant. Spark has only the precision 6. */
  record Timestamp(int precision, boolean zoned) implements SqlType {
    /** Iceberg's {@code timestamp}, which is Spark's {@code timestamp_ntz}. */
    public static final Timestamp TIMESTAMP = new Timestamp(6, false);

    /** Iceberg's {@code timestamptz}, which is Spark's {@code timestamp}. */
    public static final Timestamp TIMESTAMPTZ = new Timestamp(6, true);

    @Override
    public String spell(Dialect dialect) {
      if (dialect == Dialect.TRINO) {
        return "timestamp(" + precision + (zoned ? ") with time zone" : ")");
      }
      return zoned ? "timestamp" : "timestamp_ntz";
    }
  }

  /** An array. */
  record ArrayOf(SqlType element) implements SqlType {
    @Override
    public List<SqlType> parts() {
      return List.of(element);
    }

    @Override
    public String spell(Dialect dialect) {
      return nested("array", element.spell(dialect), dialect);
    }
  }

  /** A map. */
  record MapOf(SqlType key, SqlType value) implements SqlType {
    @Override
    public List<SqlType> parts() {
      return List.of(key, value);
    }

    @Override
    public String spell(Dialect dialect) {
      return nested("map", key.spell(dialect) + ", " + value.spell(dialect), dialect);
    }
  }

  /** A row or a struct, with a name for each part. A field with no name has the empty one. */
  record RowOf(List<String> names, List<SqlType> parts) implements SqlType {
    @Override
    public String spell(Dialect dialect) {
      String fields =
          Streams.zip(
                  names.stream(),
                  parts.stream(),
                  (name, type) ->
                      (name.isEmpty() ? "" : Identifiers.spell(name, dialect) + " ")
                          + type.spell(dialect))
              .collect(joining(", "));
      return nested(dialect == Dialect.TRINO ? "row" : "struct", fields, dialect);
    }
  }

  /** Any other type, such as {@code json} or {@code char(3)}, as its engine spells it. */
  record Other(String name) implements SqlType {
    @Override
    public String spell(Dialect dialect) {
      return name;
    }
  }

  private static String nested(String name, String parts, Dialect dialect) {
    return name + (dialect == Dialect.TRINO ? "(" + parts + ")" : "<" + parts + ">");
  }
}
