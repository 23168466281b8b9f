package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With {@code inline=false}, scalars run as Trino's own routines. */
@ExtendWith(Cluster.Shared.class)
class RoutinesIT {
  private final CatalogServer functions;
  private final Client admin;

  RoutinesIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("plain.twice(N:int) int").is("n * 2; -- done");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          boolean   | s = 'emu' OR s IS NULL                        | true
          int       | length(s)                                     | 3
          int       | twice(n) + plain.twice(1)                     | 6
          int       | s.length() + n                                | 5
          list<int> | transform(ARRAY[10], n -> n + body.n)         | [12]
          int | CAST(ROW(n) AS ROW(a int)).a + extract(DAY FROM DATE '2025-01-01') | 3
          string | json_value('{"a":1}', 'lax $v' PASSING n AS "v") | 2
          string    | format('%s''%s', s, 1.5e0)                    | emu'1.5
          """)
  void runsABody(String returns, String body, String expected) {
    functions.define("plain.body(n:int,s:string) " + returns).is(body);
    assertThat(admin.row("SELECT routines.plain.body(pen, name) FROM animals WHERE pen = 2"))
        .isEqualTo("[" + expected + "]");
  }

  @Test
  void readsAnInstantInTheSessionsZoneAtAnyDepth() {
    String instant = "TIMESTAMP '2025-06-01 20:00:00 +09:15'";
    functions
        .define("plain.minutes(t:timestamptz,v:list<struct<m:map<int,timestamptz>>>) int")
        .is("minute(t) + minute(minutes.t) + minute(v[1].m[1])");
    functions.define("plain.instants() list<timestamptz>").is("ARRAY[" + instant + "]");
    String local = "minute(at_timezone(%s, current_timezone()))".formatted(instant);

    assertThat(
            admin.row(
                """
                SELECT routines.plain.minutes(%1$s, ARRAY[ROW(MAP(ARRAY[1], ARRAY[%1$s]))]) = 3 * %2$s,
                  minute(routines.plain.instants()[1]) = %2$s"""
                    .formatted(instant, local)))
        .isEqualTo("[true, true]");
  }

  @Test
  void checksThatAValueFitsItsType() {
    functions.define("plain.two_bytes(v:fixed[2]) long").is("length(v)");
    functions.define("plain.floats(v:double) list<float>").is("ARRAY[v]");

    assertThat(admin.row("SELECT routines.plain.two_bytes(X'0102'), routines.plain.floats(0.1e0)"))
        .isEqualTo("[2, [0.1]]");
    assertThat(admin.failure("SELECT routines.plain.two_bytes(X'01')"))
        .contains("two_bytes", "2 bytes");
    assertThat(admin.failure("SELECT routines.plain.floats(1e300)")).contains("Out of range");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          string                 | 1e0                                       | 1.5
          list<date>             | ARRAY[current_timestamp]                  | ARRAY[localtimestamp]
          struct<a:int,b:string> | CAST(ROW(1, 2) AS row(b int, a int))      | CAST(ROW(1, 2) AS row("A" int, "c d" int))
          map<int,struct<a:date>> | MAP(ARRAY[1], ARRAY[ROW(now())])         | MAP(ARRAY[1], ARRAY[ROW(NULL)])
          """)
  void refusesAResultThatTrinoWouldCastItsOwnWay(String returns, String refused, String taken) {
    functions.define("plain.refused() " + returns).is(refused);
    functions.define("plain.taken() " + returns).is(taken);

    assertThat(admin.failure("SELECT routines.plain.refused()"))
        .contains("refused()", "convert it");
    assertThat(admin.row("SELECT routines.plain.taken() IS NULL")).isEqualTo("[false]");
  }

  @Test
  void refusesAParameterWhoseFieldsCouldBeSwapped() {
    functions.define("plain.span(r:struct<start:int,stop:long>) long").is("r.stop - r.start");
    functions.define("plain.label(r:struct<id:int,name:string>) string").is("r.name");

    assertThat(
            admin.failure(
                "SELECT routines.plain.span(CAST(ROW(8, 3) AS row(stop int, start int)))"))
        .contains("span", "iceberg-udf.inline=true");
    assertThat(admin.row("SELECT routines.plain.label(ROW(1, 'a'))")).isEqualTo("[a]");
  }

  @Test
  void leavesTheCallInThePlan() {
    assertThat(admin.row("EXPLAIN SELECT routines.plain.twice(n => pen) FROM animals"))
        .contains("routines.plain.twice");
  }

  @Test
  void takesDeterminismFromTheBodyAndItsCallees() {
    functions.define("plain.noise() double").is("rand()");
    functions.define("plain.via_noise() double").is("noise()");
    assertThat(admin.row("SELECT count(DISTINCT routines.plain.via_noise()) FROM animals"))
        .isEqualTo("[4]");
    assertThat(
            admin.run(
                "SELECT routines.plain.twice(pen) FROM animals GROUP BY routines.plain.twice(pen)"))
        .hasSize(3);
  }

  @Test
  void enforcesReturnNull() {
    functions.define("plain.or_zero(n:int) int").strict().is("coalesce(n, 0)");
    assertThat(admin.row("SELECT routines.plain.or_zero(kilos) FROM animals WHERE pen = 3"))
        .isEqualTo("[null]");
  }

  @Test
  void aBrokenOverloadHurtsOnlyItsCallers() {
    functions.define("plain.half(n:int) int").is("n / 2").or("(s:string) int").is("s +* 1");
    assertThat(admin.row("SELECT routines.plain.half(4)")).isEqualTo("[2]");
    assertThat(admin.failure("SELECT routines.plain.half('a')"))
        .startsWith("ICEBERG_UDF_INVALID_BODY")
        .contains("half(s string), version 1, dialect trino");
  }

  @Test
  void refusesNamedArgumentsThatTrinoCouldSwap() {
    functions.define("plain.first(a:int,b:int) long").is("a").or("(b:long,a:long) long").is("a");
    assertThat(admin.row("SELECT routines.plain.first(BIGINT '1', 2)")).isEqualTo("[2]");
    assertThat(admin.failure("SELECT routines.plain.first(a => BIGINT '1', b => 2)"))
        .contains("No argument named a");
  }

  @Test
  void refusesRecursionAndUnknownNamesByName() {
    functions.define("plain.again(n:int) int").is("plain.again(n)");
    functions.define("plain.stray(n:int) int").is("n + pen");
    assertThat(admin.failure("SELECT routines.plain.again(1)")).contains("Recursive", "again");
    assertThat(admin.failure("SELECT routines.plain.stray(pen) FROM animals"))
        .contains("stray(n int)", "pen");
  }

  @Test
  void hasNoTableFunctions() {
    functions.define("plain.one_row() table<n:int>").is("SELECT 1");
    assertThat(admin.failure("SELECT * FROM TABLE(routines.plain.one_row())"))
        .startsWith("FUNCTION_NOT_FOUND");
    assertThat(
            admin.row(
                """
                SELECT unavailable_reason FROM routines.system.functions
                WHERE schema_name = 'plain' AND function_name = 'one_row'"""))
        .contains("iceberg-udf.inline=true");
  }
}
