package dev.icebergudf.spark;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code FROM TABLE(f(x))}, as Trino spells a call. */
class TableKeywordIT extends SparkFixture {
  @BeforeEach
  void createFunctions() {
    createStock();
    function("lib.above(n:int) table<big:int>").is("SELECT code FROM stock WHERE qty > n");
  }

  @Test
  void itStandsWhereverSparksOwnSpellingDoes() {
    assertRows("SELECT * FROM TABLE($.lib.above(50))").containsExactly("2");
    assertRows("SELECT t.c FROM table ( lib.above(n => 50) ) AS t(c)").containsExactly("2");
    assertRows("SELECT code, big FROM lib.stock, LATERAL TABLE(lib.above(qty))")
        .containsExactly("1,2");
    assertRows("SELECT (SELECT count(*) FROM TABLE(lib.above(qty))) FROM lib.stock")
        .containsExactlyInAnyOrder("1", "0");
    assertRefused("SELECT * FROM TABLE(lib.absent(1))").hasMessageContaining("absent");
    assertRefused("SELECT * FROM TABLE(absent(1))").hasMessageContaining("absent");
  }

  @Test
  void aJoinPassesItsLeftColumnsWithNoLateral() {
    assertRows("SELECT code, big FROM lib.stock, TABLE(lib.above(qty))").containsExactly("1,2");
    assertRows("SELECT code, c FROM lib.stock s LEFT JOIN TABLE(lib.above(s.qty)) t(c) ON true")
        .containsExactlyInAnyOrder("1,2", "2,null");
    assertRows(
            """
            SELECT a.big, b.big FROM TABLE(lib.above(0)) a
            CROSS JOIN TABLE(lib.above(transform(array(40), e -> e * a.big)[0])) b""")
        .containsExactly("1,2");
  }

  @Test
  void aJoinThatTakesNothingFromItsLeftAddsNoLevelOfCorrelation() {
    function("lib.paired(least:int) table<code:int,roll:boolean>")
        .is("SELECT big, true FROM stock JOIN TABLE(above(least)) ON big = code");
    function("lib.rolled(n:int) table<roll:boolean>").is("SELECT rand() < n");
    function("lib.rolls(n:int) table<roll:boolean>").is("SELECT roll FROM stock, TABLE(rolled(n))");

    assertRows("SELECT s.code, p.code FROM lib.stock s, TABLE(lib.paired(s.qty)) p")
        .containsExactly("1,2");
    assertRows("SELECT * FROM lib.rolls(1)").containsExactly("true", "true");
  }

  @Test
  void aColumnOnTheLeftWinsOverAParameter() {
    function("lib.beaten(qty:int) table<code:int>")
        .is("SELECT code + beaten.qty FROM stock, TABLE(above(qty))");

    assertRows("SELECT * FROM lib.beaten(0)").containsExactly("1");
  }

  @Test
  void viewsKeepIt() {
    String query = "SELECT code, big FROM $.lib.stock, TABLE(above(qty))";
    run(
        "USE $.lib",
        "CREATE VIEW stored AS " + query,
        "CREATE TEMP VIEW temp AS " + query,
        "USE $.work");

    assertRows("SELECT * FROM lib.stored UNION ALL SELECT * FROM temp")
        .containsExactly("1,2", "1,2");
  }
}
