package dev.icebergudf.it.rules;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.types.Type;
import java.util.List;
import java.util.stream.Stream;

/** Values at the edges of the types that both engines have, as literals and as columns. */
final class Specimens {
  static final String TABLE = "lake.shop.specimens";

  private static final List<String> NUMBERS =
      List.of(
          "int",
          "long",
          "float",
          "double",
          "decimal(5,2)",
          "decimal(12,2)",
          "decimal(20,0)",
          "decimal(38,10)");
  private static final List<String> TIMES = List.of("date", "timestamp", "timestamptz");
  private static final List<String> TEXTS =
      List.of("string", "uuid", "date", "timestamp", "timestamptz");
  static final List<String> TYPES =
      Stream.of(NUMBERS, TEXTS, List.of("boolean", "binary")).flatMap(List::stream).toList();

  static final List<Specimen> ALL =
      Stream.of(
              of(NUMBERS, "int", "0", "40", "-7", "1000", "16777217", "2147483647", "NULL"),
              of(NUMBERS, "long", "2147483648", "9007199254740993", "-9223372036854775807"),
              of(NUMBERS, "decimal(6,3)", "0.500", "-2.500", "40.125", "999.995"),
              of(
                  NUMBERS,
                  "decimal(21,1)",
                  "2147483647.5",
                  "9223372036854775807.4",
                  "99999999999999999999.5"),
              of(
                  NUMBERS,
                  "float",
                  "CAST(0.1 AS real)",
                  "CAST(-2.5 AS real)",
                  "CAST(1.005 AS real)",
                  "CAST(3e9 AS real)"),
              of(
                  NUMBERS,
                  "double",
                  "28.999999999999996e0",
                  "-0.5e0",
                  "0.49999999999999994e0",
                  "1.005e0",
                  "2147483647.5e0",
                  "9.223372036854775807e18",
                  "1e300",
                  "CAST('NaN' AS double)",
                  "CAST('-Infinity' AS double)"),
              of(TIMES, "date", "DATE '2025-12-30'", "DATE '1969-12-31'"),
              of(
                  TIMES,
                  "timestamp",
                  "TIMESTAMP '2025-12-30 23:59:59.999999'",
                  "TIMESTAMP '2025-12-30 00:00:00'"),
              of(TIMES, "timestamptz", "TIMESTAMP '2025-12-30 01:00:00 +02:00'"),
              of(
                  TEXTS,
                  "string",
                  "'2025-12-30'",
                  "'2025-12-30 10:11:12.123456'",
                  "'2025-02-30'",
                  "'2025-12'",
                  "'today'",
                  "'0b1c6e52-7f0a-4d83-9a57-3c2f81d4e9a6'"),
              of(NUMBERS, "string", "'12'", "'1.5'", "''"),
              of(TYPES, "boolean", "true"),
              of(TYPES, "binary", "X'6869'"))
          .flatMap(List::stream)
          .toList();

  /**
   * @param family the types that it is worth passing as, or casting to
   * @param type that of its column. The literal's own type may be narrower.
   */
  record Specimen(List<String> family, String type, String literal) {
    String column() {
      return "c" + ALL.indexOf(this);
    }

    String typed(Session sql) {
      return sql.dialect().types().cast(literal, Type.parse(type));
    }

    String in(boolean column) {
      return column ? column() : literal;
    }

    /** Spark has no other type for a UUID, and Trino asks for a cast. */
    boolean isTakenBySparkAloneAs(String parameter) {
      return type.equals("string") && parameter.equals("uuid");
    }
  }

  /** A type or a value inside another. */
  enum Nesting {
    NONE("%s", "%s", "%s"),
    LIST("list<%s>", "ARRAY[%s]", "array(%s)"),
    MAP("map<int,%s>", "MAP(ARRAY[1], ARRAY[%s])", "map(1, %s)"),
    STRUCT("struct<n:long,x:%s>", "ROW(1, %s)", "struct(1 AS n, %s AS x)"),
    DEEP("list<struct<x:list<%s>>>", "ARRAY[ROW(ARRAY[%s])]", "array(struct(array(%s) AS x))");

    private final String type;
    private final String trino;
    private final String spark;

    Nesting(String type, String trino, String spark) {
      this.type = type;
      this.trino = trino;
      this.spark = spark;
    }

    String type(String inner) {
      return type.formatted(inner);
    }

    String value(String inner, Session sql) {
      return sql.choose(trino, spark).formatted(inner);
    }
  }

  private Specimens() {}

  /** One row, with a column for each specimen. */
  static void createTable(Session sql) {
    sql.run(
        ALL.stream()
            .map(specimen -> specimen.typed(sql) + " AS " + specimen.column())
            .collect(joining(", ", "CREATE TABLE IF NOT EXISTS " + TABLE + " AS SELECT ", "")));
  }

  private static List<Specimen> of(List<String> family, String type, String... literals) {
    return Stream.of(literals).map(literal -> new Specimen(family, type, literal)).toList();
  }
}
