package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Literals that convert, and the casts that a call adds. */
class ConversionsIT extends SparkFixture {
  @Test
  void literalsConvertPartByPart() {
    function("lib.shown(v:struct<prices:list<decimal(5,2)>,days:map<string,date>>) string")
        .is("to_json(v)");

    for (String row :
        List.of(
            "named_struct('prices', %s, 'days', %s)",
            "struct(%s AS prices, %s AS days)", "(%s, %s)")) {
      String argument = row.formatted("array(40, - 7, NULL)", "map('a', '2025-12-30')");
      assertRows("SELECT lib.shown(" + argument + ")")
          .containsExactly("{\"prices\":[40.00,-7.00,null],\"days\":{\"a\":\"2025-12-30\"}}");
    }
  }

  @Test
  void neitherACastNorAParameterIsALiteral() {
    function("lib.bill(v:decimal(5,2)) string").is("string(v)");
    function("lib.bills(n:int) table<s:string>").is("SELECT bill(n)");

    assertRows("SELECT lib.bill(40)").containsExactly("40.00");
    assertRefused("SELECT lib.bill(CAST(40 AS int))").hasMessageContaining("AS decimal(5,2))");
    assertRefused("SELECT * FROM lib.bills(40)").hasMessageContaining("AS decimal(5,2))");
  }

  @Test
  void aTimestampWrittenWithNoZoneIsATimestamp() {
    function("lib.kind(t:timestamp) string")
        .is("'local ' || string(t)")
        .or("(t:timestamptz) string")
        .is("'instant'");
    function("lib.epoch(t:timestamptz) long").is("unix_seconds(t)");
    run("SET TIME ZONE 'Europe/Berlin'");

    // Berlin's clocks skip the first of these.
    assertRows(
            """
            SELECT lib.kind(TIMESTAMP '2025-03-30 02:30:00'), lib.kind(TIMESTAMP '2025-03-30 02:30:00Z'),
              lib.kind(TIMESTAMP_LTZ '2025-03-30 02:30:00'), lib.kind(TIMESTAMP 'now'),
              lib.epoch(TIMESTAMP '1970-01-01 01:00:07')""")
        .containsExactly("local 2025-03-30 02:30:00,instant,instant,instant,7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void aResultIsRoundedHalfAwayFromZero(String mode) {
    evaluateBy(mode);

    assertResult("double", "long", "2.5", "3");
    assertResult("double", "int", "-2.5", "-3");
    assertResult("double", "long", "0.49999999999999994", "0");
    assertResult("double", "long", "NULL", "null");
    assertResult("decimal(4,2)", "int", "-0.50", "-1");
    assertResult("float", "decimal(12,10)", "0.1", "0.1000000000");
    assertResult("double", "decimal(3,2)", "1.005", "1.01");
    assertResult("double", "decimal(38,0)", "2e23", "200000000000000000000000");
    assertResult("double", "float", "'-Infinity'", "-Infinity");
    function("lib.deep(v:double) map<int,struct<a:list<long>,b:string>>")
        .is("map(v, struct(array(v, -v, NULL), 'x'), 9.5d, NULL)");
    assertRows("SELECT string(lib.deep(id + 0.5d)) FROM range(1)")
        .containsExactly("{1 -> {[1, -1, null], x}, 10 -> null}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void aResultThatDoesNotFitIsAnErrorWithAnsiOff(String mode) {
    evaluateBy(mode);
    run("SET spark.sql.ansi.enabled = false");

    for (List<String> cast :
        List.of(
            List.of("long", "int", "2147483648"),
            List.of("double", "int", "2147483647.5"),
            List.of("double", "long", "9223372036854775808"),
            List.of("double", "long", "'NaN'"),
            List.of("float", "decimal(5,2)", "'NaN'"),
            List.of("double", "decimal(3,2)", "9.995"),
            List.of("decimal(11,1)", "int", "2147483647.5"),
            List.of("int", "decimal(3,2)", "10"),
            List.of("double", "float", "1e39"))) {
      assertThatThrownBy(() -> sql(resultOf(cast.get(0), cast.get(1), cast.get(2))).collectAsList())
          .as("%s", cast)
          .hasMessageFindingMatch("CAST_OVERFLOW|NUMERIC_VALUE_OUT_OF_RANGE");
    }
  }

  @Test
  void turningAnsiOffAllowsNoFurtherCast() {
    run("SET spark.sql.ansi.enabled = false");

    assertRefused(resultOf("date", "boolean", "'2025-12-30'"))
        .hasMessageContaining("cannot be cast to boolean");
  }

  private void assertResult(String from, String to, String value, String expected) {
    assertRows(resultOf(from, to, value)).containsExactly(expected);
  }

  /** A query that passes a value, which Spark cannot fold, to a body that gives it back. */
  private String resultOf(String from, String to, String value) {
    String name = "lib." + (from + "_as_" + to).replaceAll("\\W", "_");
    function("%s(v:%s) %s".formatted(name, from, to)).is("v");
    return "SELECT %s(IF(id = 0, CAST(%s AS %s), NULL)) FROM range(1)".formatted(name, value, from);
  }

  @Test
  void geospatialTypesAreThoseOfSparkAndTheirSiblingsWorkWithout() {
    function("lib.kind(g:geometry) int")
        .is("st_srid(g)")
        .or("(g:geography) int")
        .is("-st_srid(g)")
        .or("(g:geography(OGC:CRS84,karney)) int")
        .is("0")
        .or("(g:int) int")
        .is("g");
    function("lib.nowhere() geometry(EPSG:0123)").is("NULL");
    String point = "X'0101000000000000000000F03F0000000000000040'";

    assertRows("SELECT lib.kind(7)").containsExactly("7");
    assertRefused("SELECT lib.nowhere()").hasMessageContaining("no type for geometry");
    assumeTrue(VERSION.compareTo("4.1") > 0, "They came with Spark 4.1");
    run("SET spark.sql.geospatial.enabled = true");
    assertRows(
            "SELECT lib.kind(st_setsrid(st_geomfromwkb(%1$s), 4326)), lib.kind(st_geogfromwkb(%1$s))"
                .formatted(point))
        .containsExactly("4326,-4326");
  }
}
