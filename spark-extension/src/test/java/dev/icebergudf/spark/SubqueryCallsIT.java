package dev.icebergudf.spark;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Scalars whose bodies hold a subquery, in the places where Spark allows none too. */
class SubqueryCallsIT extends SparkFixture {
  @BeforeEach
  void createFunctions() {
    createStock();
    function("lib.qty(wanted:int) int").is("(SELECT max(qty) FROM stock WHERE code = wanted)");
  }

  @Test
  void argumentsMayBeColumnsConstantsExpressionsAndOtherCalls() {
    function("lib.doubled(code:int) int")
        .is("qty(code) + (SELECT max(qty) FROM stock WHERE code = doubled.code)");
    function("lib.most() int").is("SELECT max(qty) FROM stock;");

    assertRows(
            """
            SELECT lib.qty(code), lib.qty(1), lib.qty(3 - code), lib.qty(lib.qty(code) - 38),
              lib.doubled(code), lib.most()
            FROM lib.stock""")
        .containsExactlyInAnyOrder("40,40,70,70,80,70", "70,40,40,null,140,70");
  }

  @Test
  void callsStandInOrderByLambdasGeneratorsWindowsAndValues() {
    assertRows("SELECT code FROM lib.stock ORDER BY lib.qty(code) DESC").containsExactly("2", "1");
    assertRows("SELECT transform(array(1), e -> e + lib.qty(code))[0] FROM lib.stock")
        .containsExactlyInAnyOrder("41", "71");
    assertRows("SELECT explode(array(lib.qty(code))) FROM lib.stock")
        .containsExactlyInAnyOrder("40", "70");
    assertRows("SELECT sum(lib.qty(code)) OVER (ORDER BY lib.qty(code)) FROM lib.stock")
        .containsExactlyInAnyOrder("40", "110");
    assertRows("VALUES (lib.qty(1)), (2)").containsExactlyInAnyOrder("40", "2");
  }

  @Test
  void callsStandBelowAndAboveAnAggregation() {
    assertRows(
            """
            SELECT lib.qty(code), sum(lib.qty(code)), lib.qty(3 - max(code)) FROM lib.stock
            GROUP BY lib.qty(code) HAVING lib.qty(min(code)) > 50""")
        .containsExactly("70,70,40");
  }

  @Test
  void callsStandInJoinConditions() {
    assertRows(
            "SELECT a.code, b.code FROM lib.stock a LEFT JOIN lib.stock b ON lib.qty(a.code) = b.qty + 30")
        .containsExactlyInAnyOrder("1,null", "2,1");
    assertRows(
            "SELECT a.code, b.code FROM lib.stock a JOIN lib.stock b ON lib.qty(a.code + b.code) = 70")
        .containsExactly("1,1");
  }

  @Test
  void anArgumentThatIsNotReachedIsNotEvaluated() {
    assertRows("SELECT CASE WHEN id = 0 THEN 0 ELSE lib.qty(int(2 div id)) END FROM range(3)")
        .containsExactlyInAnyOrder("0", "70", "40");
    assertRows("SELECT id FROM range(3) WHERE id = 0 OR lib.qty(int(2 div id)) = 70")
        .containsExactlyInAnyOrder("0", "1");
  }

  @Test
  void callsStandInStatementsThatWriteFiles() {
    run(
        "CREATE TABLE spark_catalog.default.copy USING parquet AS SELECT lib.qty(code) n FROM lib.stock",
        "INSERT INTO spark_catalog.default.copy SELECT lib.qty(code) + 1 FROM lib.stock");

    assertRows("SELECT n FROM spark_catalog.default.copy")
        .containsExactlyInAnyOrder("40", "70", "41", "71");
  }

  @Test
  void whatSparkCannotCorrelateIsRefusedByName() {
    assertRefused("SELECT transform(array(1), e -> lib.qty(e))")
        .hasMessageContainingAll("lib.qty", "lambda variable");
    assertRefused(
            "SELECT 1 FROM lib.stock a LEFT JOIN lib.stock b ON lib.qty(a.code + b.code) = 70")
        .hasMessageContainingAll("lib.qty", "both sides");
  }

  @Test
  void aCallIsAnArgumentOfSparksOwnSqlFunction() {
    assumeFalse(IS_SPARK_3, "It has no SQL functions of its own");
    if (HAS_ICEBERG) {
      openSession(List.of(OURS)); // Spark's CREATE FUNCTION throws beside Iceberg's extensions.
      createStock();
    }
    run("CREATE TEMPORARY FUNCTION plus_one(n int) RETURNS int RETURN n + 1");

    assertRows("SELECT plus_one(lib.qty(code)) FROM lib.stock")
        .containsExactlyInAnyOrder("41", "71");
  }
}
