package dev.icebergudf.it.rules;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.result.Result;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a declared type asks of a value, and the casts to it that are refused in every engine. */
class DeclaredTypesIT {
  private static final String UUID = "0b1c6e52-7f0a-4d83-9a57-3c2f81d4e9a6";

  /** A table with one row, whose column {@code v} no optimizer takes for a constant. */
  private static String rowOf(String value) {
    return "(SELECT IF(id < 2, %s, NULL) AS v FROM lake.shop.items WHERE name = 'bolt') i"
        .formatted(value);
  }

  @OnBothEngines
  void aUuidHasNoLetterCaseAtAnyDepth(Session sql) {
    String known = sql.choose("UUID '%s'", "'%s'").formatted(UUID);
    sql.define("declared.is_known(u:uuid) boolean").is("u = " + known);
    sql.define("declared.any_known(v:list<struct<u:uuid>>) boolean")
        .is("element_at(v, 1).u = " + known);
    sql.define("declared.known_rows(u:uuid) table<known:boolean>").is("SELECT u = " + known);
    sql.define("declared.as_uuids(s:string) list<uuid>").is("ARRAY{s, NULL}");
    String uuid = sql.choose("CAST(v AS uuid)", "v");
    String upper = "'" + UUID.toUpperCase(Locale.ROOT) + "'";

    sql.assertRows(
        """
        SELECT lake.declared.is_known(%1$s), lake.declared.any_known(%2$s), known, lake.declared.as_uuids(v)
        FROM %3$s, LATERAL (SELECT * FROM TABLE(lake.declared.known_rows(%1$s))) t"""
            .formatted(
                uuid,
                sql.choose("ARRAY[ROW(%s)]", "array(struct(%s AS u))").formatted(uuid),
                rowOf(upper)),
        "[[true, true, true, [%s, null]]]".formatted(UUID));
    sql.assertRows(
        "SELECT lake.declared.any_known((SELECT %s FROM %s))"
            .formatted(
                sql.choose("ARRAY[ROW(%s)]", "array(struct(%s AS u))").formatted(uuid),
                rowOf(upper)),
        "[[true]]");
    sql.assertFails("SELECT lake.declared.is_known(name) FROM lake.shop.items", "is_known", "uuid");
    sql.assertFails("SELECT lake.declared.as_uuids(name) FROM lake.shop.items", "as_uuids", "uuid");
  }

  @OnBothEngines
  void aConstantUuidPrunes(Session sql) {
    sql.assumeTables();
    String table = sql.own("tickets");
    String id =
        "concat('0a000000-0000-0000-0000-00000000000', CAST(store AS %s))"
            .formatted(sql.choose("varchar", "string"));
    sql.run(
        "CREATE TABLE %s %s AS SELECT n, %s AS id FROM lake.shop.sales"
            .formatted(
                table, sql.choose("WITH (partitioning = ARRAY['id'])", "PARTITIONED BY (id)"), id));
    String text = sql.choose("CAST(u AS varchar)", "u");
    sql.define("declared.tickets(u:uuid) table<n:int>")
        .is("SELECT n FROM " + table + " WHERE id = " + text);
    sql.define("declared.is_id(id:string,u:uuid) boolean").is("id = " + text);
    String upper =
        sql.choose("CAST(upper(%s) AS uuid)", "upper(%s)")
            .formatted("'0a000000-0000-0000-0000-000000000003'");

    for (String from :
        List.of("TABLE(lake.declared.tickets(%s))", table + " WHERE lake.declared.is_id(id, %s)")) {
      Result.Rows called = sql.run("SELECT sum(n) FROM " + from.formatted(upper));
      assertThat(called.rows()).as(from).hasToString("[[9950]]");
      assertThat(called.scanned()).as(from).isEqualTo(50);
    }
  }

  @OnBothEngines
  void aFixedHasItsLengthAtAnyDepth(Session sql) {
    sql.define("declared.takes_two(v:fixed[2]) int").is("length(v)");
    sql.define("declared.takes_twos(v:list<fixed[2]>) int").is("length(element_at(v, 1))");
    sql.define("declared.two_rows(v:fixed[2]) table<n:int>").is("SELECT length(v)");
    sql.define("declared.gives_two(v:binary) struct<a:fixed[2]>")
        .is(Map.of("trino", "ROW(v)", "spark", "struct(v)"));
    sql.define("declared.gives_two_rows(v:binary) table<a:fixed[2]>").is("SELECT v");

    Map.of(
            "takes_two", "SELECT lake.declared.takes_two(v) FROM %s",
            "takes_twos", "SELECT lake.declared.takes_twos(ARRAY{v}) FROM %s",
            "two_rows",
                "SELECT n FROM %s, LATERAL (SELECT * FROM TABLE(lake.declared.two_rows(v))) t",
            "gives_two", "SELECT length(lake.declared.gives_two(v).a) FROM %s",
            "gives_two_rows",
                "SELECT length(a) FROM %s, LATERAL (SELECT * FROM TABLE(lake.declared.gives_two_rows(v))) t")
        .forEach(
            (name, query) -> {
              sql.assertRows(query.formatted(rowOf("X'0102'")), "[[2]]");
              sql.assertFails(
                  query.formatted(rowOf("X'010203'")), name + "(", "fixed[2]", "2 bytes");
            });
    sql.assertRows(
        "SELECT lake.declared.takes_two(v) FROM " + rowOf("nullif(X'01', X'01')"), "[[null]]");
    sql.assertFails("SELECT * FROM TABLE(lake.declared.two_rows(X'01'))", "two_rows(", "2 bytes");
  }

  /**
   * Texts, each with the value that it has in a type, and texts that an engine reads its own way.
   */
  private record Reading(
      String type, List<Map.Entry<String, String>> values, List<String> refused) {}

  private static final List<Reading> READINGS =
      List.of(
          new Reading(
              "boolean",
              List.of(entry("TRUE", "true"), entry("f", "false"), entry("1", "true")),
              List.of("yes")),
          new Reading(
              "int", List.of(entry(" -12 ", "-12"), entry("+007", "7")), List.of("١٢", "1.5")),
          new Reading(
              "decimal(5,2)",
              List.of(
                  entry("1.005", "1.01"),
                  entry("-.5", "-0.50"),
                  entry("1e2", "100.00"),
                  entry("+3.", "3.00"),
                  entry("1e-9", "0.00")),
              List.of(" 1")),
          new Reading(
              "double",
              List.of(
                  entry(" 1.5E3 ", "1500.0"), entry("NaN", "NaN"), entry("-Infinity", "-Infinity")),
              List.of("inf")),
          new Reading(
              "date",
              List.of(entry(" 2025-1-5 ", "2025-01-05"), entry("1500-03-01", "1500-03-01")),
              List.of("2025-12", "2025-12-30 10:15")),
          new Reading(
              "timestamp",
              List.of(
                  entry("2025-12-30", "2025-12-30T00:00"),
                  entry("2025-1-3 9:15", "2025-01-03T09:15"),
                  entry("2025-12-30 10:15:00.123456", "2025-12-30T10:15:00.123456")),
              List.of("2025-12-30 10:15:00.1234567", "2025-12-30T10:15:00")),
          new Reading(
              "timestamptz",
              List.of(
                  entry("2025-12-30 10:15", "2025-12-30T10:15:00Z"),
                  entry("2025-12-30 10:15:00Z", "2025-12-30T10:15:00Z"),
                  entry("2025-12-30 10:15:00 UTC", "2025-12-30T10:15:00Z"),
                  entry("2025-12-30 10:15:00.5+02:00", "2025-12-30T08:15:00.500Z"),
                  entry("2025-12-30 10:15:00 -02:30", "2025-12-30T12:45:00Z"),
                  entry("2025-10-26 02:30:00 Europe/Berlin", "2025-10-26T00:30:00Z")),
              List.of("10:15:00")),
          new Reading("uuid", List.of(entry(UUID, UUID)), List.of(UUID.replace("-", ""))));

  @OnBothEngines
  void textIsReadOnlyInTheFormsThatEveryEngineReadsAlike(Session sql) {
    for (Reading reading : READINGS) {
      String name = "read_" + reading.type().replaceAll("\\W", "");
      sql.define("declared.%s(s:string) %s".formatted(name, reading.type())).is("s");
      String call = "lake.declared." + name + "(concat(v, '%s'))";
      sql.assertRows(
          reading.values().stream()
              .map(each -> call.formatted(each.getKey()))
              .collect(joining(", ", "SELECT ", " FROM " + rowOf("''"))),
          List.of(reading.values().stream().map(Map.Entry::getValue).toList()).toString());
      for (String text : reading.refused()) {
        sql.assertFails(
            "SELECT lake.declared.%s('%s')".formatted(name, text), name, "must look like");
      }
    }
    sql.define("declared.read_float(s:string) float").is("s");
    sql.assertRows("SELECT lake.declared.read_float('0.1')", "[[0.1]]");
    sql.assertFails("SELECT lake.declared.read_float('1e39')");
  }

  @OnBothEngines
  void whatBecomesTextIsWrittenAlike(Session sql) {
    sql.define(
            "declared.texts(b:boolean,d:decimal(12,10),day:date) struct<b:string,d:string,day:string>")
        .is("(b, d, day)");
    sql.assertRows(
        "SELECT lake.declared.texts(true, 0.00000001, DATE '9999-12-31' + INTERVAL '1' DAY)",
        "[[[true, 0.0000000100, 10000-01-01]]]");
  }

  @OnBothEngines
  void aCastThatTheEnginesDoNotShareIsRefused(Session sql) {
    List<Map.Entry<String, String>> casts =
        List.of(
            entry("double", "string"),
            entry("timestamptz", "string"),
            entry("long", "timestamptz"),
            entry("timestamptz", "double"),
            entry("binary", "string"),
            entry("binary", "uuid"),
            entry("uuid", "binary"),
            entry("list<int>", "string"),
            entry("map<int,list<float>>", "map<int,list<string>>"));
    for (int i = 0; i < casts.size(); i++) {
      Map.Entry<String, String> cast = casts.get(i);
      sql.define("declared.cast%d(v:%s) %s".formatted(i, cast.getKey(), cast.getValue())).is("v");
      sql.assertFails(
          "SELECT lake.declared.cast%d(NULL)".formatted(i), "cast" + i, "convert it in the body");
    }
    sql.define("declared.span_rows(d:date) table<days:long>").is("SELECT d - d");
    sql.assertFails(
        "SELECT * FROM TABLE(lake.declared.span_rows(DATE '2026-01-01'))",
        "span_rows",
        "column days",
        "interval");
  }

  @OnBothEngines
  void aCoercionThatOnlyOneEngineHasNeedsACast(Session sql) {
    sql.define("declared.takes_float(v:float) float").is("v");
    sql.define("declared.takes_decimal(v:decimal(5,0)) int").is("v");
    sql.assertFails("SELECT lake.declared.takes_float(CAST(1 AS bigint))", "takes_float", "CAST(");
    sql.assertFails(
        "SELECT lake.declared.takes_float(CAST(1 AS decimal(9,0)))", "takes_float", "CAST(");
    sql.assertFails(
        "SELECT lake.declared.takes_decimal(CAST(1 AS smallint))", "takes_decimal", "CAST(");
  }

  @OnBothEngines
  void twoKeysThatBecomeOneAreAnError(Session sql) {
    sql.define("declared.by_day(a:timestamp,b:timestamp) map<date,int>")
        .is(Map.of("trino", "MAP(ARRAY[a, b], ARRAY[1, 2])", "spark", "map(a, 1, b, 2)"));
    sql.assertFails(
        "SELECT lake.declared.by_day('2026-01-01 10:00', '2026-01-01 11:00')", "duplicate");
  }

  @OnBothEngines
  void fieldsInAnotherOrderAreRefusedAtAnyDepth(Session sql) {
    String trino = "CAST(ROW(8, 3) AS row(stop integer, start integer))";
    String spark = "named_struct('stop', 8, 'start', 3)";
    String span = "struct<start:int,stop:int>";
    sql.define("declared.takes_spans(v:list<%s>) int".formatted(span)).is("1");
    sql.define("declared.span_rows_of(v:%s) table<n:int>".formatted(span)).is("SELECT v.stop");
    sql.define("declared.gives_span() " + span).is(Map.of("trino", trino, "spark", spark));
    sql.define("declared.gives_spans() table<v:list<%s>>".formatted(span))
        .is(Map.of("trino", "SELECT ARRAY[" + trino + "]", "spark", "SELECT array(" + spark + ")"));
    String value = sql.choose(trino, spark);

    sql.assertFails(
        "SELECT lake.declared.takes_spans(ARRAY{%s})".formatted(value),
        "takes_spans",
        "in the order of");
    sql.assertFails(
        "SELECT * FROM TABLE(lake.declared.span_rows_of(%s))".formatted(value),
        "span_rows_of",
        "in the order of");
    sql.assertFails("SELECT lake.declared.gives_span()", "gives_span", "(stop, start)", "reorder");
    sql.assertFails(
        "SELECT * FROM TABLE(lake.declared.gives_spans())", "gives_spans", "column v", "reorder");
  }
}
