package dev.icebergudf.spark;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A call adds no level of correlation, and what Spark cannot correlate is refused by name. */
class CorrelationIT extends SparkFixture {
  @BeforeEach
  void createFunctions() {
    createStock();
    function("lib.coded(n:int) table<qty:int>").is("SELECT qty FROM stock WHERE code = n");
    function("lib.nested(n:int) int")
        .is("SELECT max(code) FROM stock WHERE qty = (SELECT max(qty) FROM stock WHERE qty <= n)");
  }

  @Test
  void aSelectWithNoOtherClauseIsItsExpression() {
    function("lib.triple(n:int) int").is("(SELECT (SELECT n * 3 AS tripled));");
    function("lib.above(n:int) long").is("SELECT (SELECT count(*) FROM stock WHERE qty > n)");
    function("lib.stocked(n:int) boolean").is("SELECT EXISTS (SELECT 1 FROM stock WHERE code = n)");

    assertRows(
            """
            SELECT transform(array(code), e -> lib.triple(e))[0], lib.above(qty), lib.stocked(code + 1)
            FROM lib.stock""")
        .containsExactlyInAnyOrder("3,1,true", "6,0,false");
  }

  @Test
  void aSelectThatAggregatesOrGeneratesIsStillAQuery() {
    function("lib.counted(n:int) long").is("SELECT count(*) + n");
    function("lib.only(n:int) int").is("SELECT explode(array(n))");
    function("lib.ranked() int").is("SELECT rank() OVER (ORDER BY 1)");

    assertRows("SELECT lib.counted(4), lib.only(7), lib.ranked()").containsExactly("5,7,1");
  }

  @Test
  void aSubqueryAsAnArgumentReachesEveryPartOfTheBody() {
    function("lib.nearest(n:int) table<code:int>")
        .is("SELECT code FROM stock ORDER BY abs(qty - n) LIMIT 1");
    function("lib.spread(n:int) table<v:int>")
        .is(
            "VALUES (n + 1) UNION ALL SELECT explode(transform(array(2), e -> e + n)) UNION ALL SELECT nested(n)");
    String query = "WITH w AS (SELECT 50 AS k) SELECT ";

    assertRows(
            query + "lib.nested((SELECT max(k) FROM w)), lib.nested((SELECT 30 + max(k) FROM w))")
        .containsExactly("1,2");
    assertRows(query + "* FROM lib.nearest((SELECT max(k) FROM w))").containsExactly("1");
    assertRows(query + "* FROM lib.spread((SELECT max(k) FROM w))")
        .containsExactlyInAnyOrder("51", "52", "1");
  }

  @Test
  void aLeftJoinKeepsTheRowsForWhichAGeneratorHasNone() {
    function("lib.below(n:int) table<m:int>").is("SELECT explode(slice(array(1, 2), 1, n - 1))");

    assertRows("SELECT code, m FROM lib.stock LEFT JOIN LATERAL lib.below(code)")
        .containsExactlyInAnyOrder("1,null", "2,1");
  }

  @Test
  void aParameterThatAColumnCannotReachIsNamed() {
    assertRefused("SELECT lib.nested(qty) FROM lib.stock")
        .hasMessageContainingAll("lib.nested(n int)", "parameter n", "subquery of a subquery");
  }

  @Test
  void aCallWhereTheCallersSubqueryCannotTakeAColumnIsNamed() {
    assertRefused(
            """
            SELECT (SELECT count(*) FROM range(2) LEFT JOIN lib.coded(s.code) ON qty = id)
            FROM lib.stock s""")
        .hasMessageStartingWith("Cannot call " + CATALOG + ".lib.coded(n int)")
        .hasMessageContaining("ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED");
  }

  @Test
  void aVolatileArgumentUnderLateralIsRefusedBriefly() {
    assertRefused("SELECT * FROM lib.stock s, LATERAL lib.coded(int(rand() * s.code))")
        .message()
        .startsWith("Cannot call " + CATALOG + ".lib.coded(n int)")
        .contains("NON_DETERMINISTIC_LATERAL_SUBQUERIES")
        .hasLineCount(1);
    assertRows("SELECT qty FROM (SELECT 1 AS n), LATERAL lib.coded(n + int(rand()))")
        .containsExactly("40");
  }

  @Test
  void aGeneratorStandsUnderIn() {
    function("lib.around(n:int) table<m:int>").is("SELECT explode(array(n - 1, n + 1))");

    assertRows("SELECT code FROM lib.stock WHERE 3 IN (SELECT m FROM lib.around(code))")
        .containsExactly("2");
  }
}
