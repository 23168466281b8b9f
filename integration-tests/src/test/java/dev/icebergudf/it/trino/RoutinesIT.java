package dev.icebergudf.it.trino;

import static dev.icebergudf.it.trino.FunctionDraft.scalar;
import static dev.icebergudf.it.trino.FunctionDraft.table;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With {@code inline=false}, scalars run as Trino's own routines. */
@ExtendWith(Cluster.Shared.class)
class RoutinesIT {
  private final FakeCatalog functions;
  private final Client admin;

  RoutinesIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.put("plain.twice", scalar("N:int", "int", "n * 2; -- done"));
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
    functions.put("plain.body", scalar("n:int,s:string", returns, body));
    assertThat(admin.row("SELECT routines.plain.body(pen, name) FROM animals WHERE pen = 2"))
        .isEqualTo("[" + expected + "]");
  }

  @Test
  void leavesTheCallInThePlan() {
    assertThat(admin.row("EXPLAIN SELECT routines.plain.twice(n => pen) FROM animals"))
        .contains("routines.plain.twice");
  }

  @Test
  void takesDeterminismFromTheBodyAndItsCallees() {
    functions.put("plain.noise", scalar("", "double", "rand()"));
    functions.put("plain.via_noise", scalar("", "double", "noise()"));
    assertThat(admin.row("SELECT count(DISTINCT routines.plain.via_noise()) FROM animals"))
        .isEqualTo("[4]");
    assertThat(
            admin.run(
                "SELECT routines.plain.twice(pen) FROM animals GROUP BY routines.plain.twice(pen)"))
        .hasSize(3);
  }

  @Test
  void enforcesReturnNull() {
    functions.put("plain.or_zero", scalar("n:int", "int", "coalesce(n, 0)").strict());
    assertThat(admin.row("SELECT routines.plain.or_zero(kilos) FROM animals WHERE pen = 3"))
        .isEqualTo("[null]");
  }

  @Test
  void aBrokenOverloadHurtsOnlyItsCallers() {
    functions.put(
        "plain.half", scalar("n:int", "int", "n / 2").orScalar("s:string", "int", "s +* 1"));
    assertThat(admin.row("SELECT routines.plain.half(4)")).isEqualTo("[2]");
    assertThat(admin.failure("SELECT routines.plain.half('a')"))
        .startsWith("ICEBERG_UDF_INVALID_BODY")
        .contains("half(s string), version 1, dialect trino");
  }

  @Test
  void refusesNamedArgumentsThatTrinoCouldSwap() {
    functions.put(
        "plain.first", scalar("a:int,b:int", "long", "a").orScalar("b:long,a:long", "long", "a"));
    assertThat(admin.row("SELECT routines.plain.first(BIGINT '1', 2)")).isEqualTo("[2]");
    assertThat(admin.failure("SELECT routines.plain.first(a => BIGINT '1', b => 2)"))
        .contains("No argument named a");
  }

  @Test
  void refusesRecursionAndUnknownNamesByName() {
    functions.put("plain.again", scalar("n:int", "int", "plain.again(n)"));
    functions.put("plain.stray", scalar("n:int", "int", "n + pen"));
    assertThat(admin.failure("SELECT routines.plain.again(1)")).contains("Recursive", "again");
    assertThat(admin.failure("SELECT routines.plain.stray(pen) FROM animals"))
        .contains("stray(n int)", "pen");
  }

  @Test
  void hasNoTableFunctions() {
    functions.put("plain.one_row", table("", "n:int", "SELECT 1"));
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
