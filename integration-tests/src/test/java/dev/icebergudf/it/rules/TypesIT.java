package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.icebergudf.sandbox.result.Result;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;

/** Every type goes into and comes out of a scalar and a table function, on a worker. */
class TypesIT {
  /** A value of an Iceberg type in each engine's SQL, or null where the engine lacks the type. */
  private record Sample(String type, String trino, String spark) {
    Sample(String type, String both) {
      this(type, both, both);
    }
  }

  private static final String UUID = "'0b1c6e52-7f0a-4d83-9a57-3c2f81d4e9a6'";
  private static final String MICROS = "'2026-03-04 05:06:07.123456";
  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("boolean", "true"),
          new Sample("int", "2147483647"),
          new Sample("long", "9223372036854775807"),
          new Sample("float", "CAST(1.5 AS real)"),
          new Sample("double", "1.0000000001e0"),
          new Sample("decimal(9,2)", "1234567.89"),
          new Sample("decimal(38,10)", "1234567890123456789012345678.0123456789"),
          new Sample("string", "CAST('Grüße 🧊' AS varchar)", "'Grüße 🧊'"),
          new Sample("binary", "X'00ff10'"),
          new Sample("fixed[3]", "X'00ff10'"),
          new Sample("uuid", "UUID " + UUID, UUID),
          new Sample("date", "DATE '1969-12-31'"),
          new Sample("time", "TIME '05:06:07.123456'", null),
          new Sample("timestamp", "TIMESTAMP " + MICROS + "'", "TIMESTAMP_NTZ " + MICROS + "'"),
          new Sample("timestamptz", "TIMESTAMP " + MICROS + " +02:00'"),
          new Sample("timestamp_ns", "TIMESTAMP " + MICROS + "789'", null),
          new Sample("timestamptz_ns", "TIMESTAMP " + MICROS + "789 +02:00'", null),
          new Sample("variant", "CAST(JSON '[1,\"a\"]' AS variant)", "parse_json('[1,\"a\"]')"),
          new Sample("list<int>", "ARRAY{1, NULL}"),
          new Sample(
              "map<int,list<date>>",
              "MAP(ARRAY[1], ARRAY[ARRAY[DATE '2026-01-02']])",
              "map(1, array(DATE '2026-01-02'))"),
          new Sample(
              "struct<select:int,two words:list<boolean>>",
              "CAST(ROW(1, ARRAY[true]) AS row(\"select\" int, \"two words\" array(boolean)))",
              "named_struct('select', 1, 'two words', array(true))"));

  @OnBothEngines
  @SideBySide
  void everyTypeGoesInAndOut(Session sql) {
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < SAMPLES.size(); i++) {
      Sample sample = SAMPLES.get(i);
      String type = sample.type();
      boolean isLacking = type.equals("variant") && sql.isTrinoBefore(481);
      String value = isLacking ? null : sql.choose(sample.trino(), sample.spark());
      sql.define("shop.same" + i + "(v:" + type + ") " + type).is("v");
      sql.define("shop.same_rows" + i + "(v:" + type + ") table<id:int,v:" + type + ">")
          .is("SELECT id, CASE WHEN id = 1 THEN v END FROM lake.shop.items");
      if (value == null) {
        sql.assertFails("SELECT lake.shop.same%d(NULL)".formatted(i), "same" + i, type);
        continue;
      }
      // The value hangs on a column, so the coordinator cannot fold it.
      String perRow = "CASE WHEN id = 1 THEN " + value + " END";
      Result.Rows expected =
          sql.run("SELECT %s FROM lake.shop.items ORDER BY id".formatted(perRow));
      assertThat(expected.value()).isNotNull();
      for (String query :
          List.of(
              "SELECT lake.shop.same%d(%s) FROM lake.shop.items ORDER BY id".formatted(i, perRow),
              "SELECT v FROM TABLE(lake.shop.same_rows%d(%s)) ORDER BY id".formatted(i, value))) {
        Result.Rows actual = sql.run(query);
        softly.assertThat(actual.rows()).as(query).isEqualTo(expected.rows());
        softly
            .assertThat(actual.columns().get(0).type())
            .as(query)
            .isEqualTo(expected.columns().get(0).type());
      }
    }
    softly.assertAll();
  }

  @OnBothEngines
  @Tag("slow")
  @Tag("routines")
  void everyTypeGoesInAndOutOfARoutine(Session sql) {
    assumeTrue(sql.isTrino(), "Spark has no routines");
    for (int i = 0; i < SAMPLES.size(); i++) {
      Sample sample = SAMPLES.get(i);
      sql.define("plain.same" + i + "(v:" + sample.type() + ") " + sample.type()).is("v");
      String function = Platform.ROUTINES_CATALOG + ".plain.same" + i;
      if (sample.type().equals("variant") && sql.isTrinoBefore(481)) {
        sql.assertFails("SELECT " + function + "(NULL)", "same" + i, "variant");
        continue;
      }
      String query = "SELECT %s(CASE WHEN id = 1 THEN %s END) FROM lake.shop.items ORDER BY id";
      Result.Rows expected = sql.run(query.formatted("", sample.trino()));
      assertThat(sql.run(query.formatted(function, sample.trino())).rows())
          .as(sample.type())
          .isEqualTo(expected.rows());
    }
  }

  @OnBothEngines
  void aTypeThatTheEngineLacksCostsOnlyItsOverload(Session sql) {
    sql.define("shop.odd_result(v:int) geometry(srid:3857)")
        .is("NULL")
        .or("(v:string) int")
        .is("1");
    sql.assertRows("SELECT lake.shop.odd_result('a')", "[[1]]");
    sql.assertFails("SELECT lake.shop.odd_result(1)", "odd_result", "geometry");
  }
}
