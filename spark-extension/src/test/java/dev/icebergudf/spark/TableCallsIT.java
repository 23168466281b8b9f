package dev.icebergudf.spark;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TableCallsIT extends SparkFixture {
  @BeforeEach
  void createFunctions() {
    createStock();
    function("lib.at_least(least:int) table<code:int,least:int>")
        .is("SELECT code, least FROM stock WHERE qty >= least");
  }

  @Test
  void aConstantReachesEveryPartOfTheBody() {
    function("lib.top(n:int) table<code:int>")
        .is("SELECT code FROM stock ORDER BY n, code DESC LIMIT n");
    function("lib.deep(most:int) table<code:int>")
        .is(
            """
            SELECT code FROM stock WHERE code IN (
              SELECT code FROM stock WHERE qty = (SELECT max(qty) FROM stock WHERE qty <= most))
            GROUP BY code HAVING sum(qty) <= most""");
    function("lib.parts(r:struct<x:int>, xs:list<int>) table<n:int>")
        .is("VALUES (r.x) UNION ALL SELECT explode(transform(xs, e -> e + parts.r.x))");

    assertRows("SELECT top.code FROM lib.top(1)").containsExactly("2");
    assertRows("SELECT * FROM lib.deep(50)").containsExactly("1");
    assertRows("SELECT * FROM lib.parts(named_struct('x', 5), array(7))")
        .containsExactlyInAnyOrder("5", "12");
  }

  @Test
  void argumentsMayBeColumnsOfTheCaller() {
    function("lib.above(n:int) table<code:int>")
        .is("WITH t AS (SELECT * FROM at_least(n + 1)) SELECT code FROM t");

    assertRows("SELECT s.code, t.* FROM lib.stock s, LATERAL lib.at_least(qty + 1) t")
        .containsExactly("1,2,41");
    assertRows("SELECT s.code, t.code FROM lib.stock s LEFT JOIN LATERAL lib.above(qty) t")
        .containsExactlyInAnyOrder("1,2", "2,null");
    assertRows("SELECT code, (SELECT count(*) FROM lib.at_least(s.qty)) FROM lib.stock s")
        .containsExactlyInAnyOrder("1,2", "2,1");
  }

  @Test
  void aSubqueryOrAVolatileArgumentIsComputedOnce() {
    function("lib.echo(v:double) table<a:double,b:double>").is("SELECT v, v");

    assertRows("SELECT * FROM lib.at_least((SELECT max(qty) FROM lib.stock))")
        .containsExactly("2,70");
    assertRows("SELECT a = b FROM lib.echo(rand())").containsExactly("true");
  }

  @Test
  void alongAChainOfBodiesConstantsAreFoldedAndRunawayColumnsAreRefused() {
    function("lib.t0(x:long) table<x:long>").is("SELECT x");
    for (int i = 1; i <= 16; i++) {
      function("lib.t%d(n:long) table<x:long>".formatted(i))
          .is("SELECT x FROM t%d(n + n - n)".formatted(i - 1));
    }

    assertRows("SELECT * FROM lib.t16(4)").containsExactly("4");
    assertRefused("SELECT x FROM range(5, 6), LATERAL lib.t16(id)")
        .hasMessageContainingAll("lib.t16", "more than 100,000 nodes");
  }

  @Test
  void aStrictFunctionHasNoRowsForANull() {
    function("lib.upto(n:int) table<n:long>").strict().is("SELECT id FROM range(n)");
    function("lib.one(n:int) table<n:int>").strict().is("SELECT 1");

    assertRows("SELECT * FROM lib.upto(NULL)").isEmpty();
    assertRows("SELECT code FROM lib.stock, LATERAL lib.one(nullif(code, 1))").containsExactly("2");
  }

  @Test
  void aParameterNamedUserIsNotTheCurrentUser() {
    function("lib.of(user:int) table<a:int,b:int>")
        .is("SELECT user, transform(array(1), e -> e + user)[0] FROM stock WHERE code = user");
    function("lib.shadowed(user:int) table<n:int>")
        .is("SELECT user + shadowed.user FROM (SELECT 9 AS user)");

    assertRows("SELECT * FROM lib.of(2)").containsExactly("2,3");
    assertRows("SELECT * FROM lib.shadowed(2)").containsExactly("11");
  }

  @Test
  void whatSparkCannotPassIsRefusedByName() {
    function("lib.first(n:int) table<code:int>").is("SELECT code FROM stock LIMIT n");

    assertRefused("SELECT * FROM lib.stock, LATERAL lib.first(code)")
        .hasMessageContaining("lib.first(n int)");
    assertRefused("SELECT * FROM lib.first(TABLE(lib.stock))").hasMessageContaining("lib.first");
  }

  @Test
  void aLimitHoldsUnderAnOuterOne() {
    String sorted = "SELECT id FROM range(0, 8, 1, 4) ORDER BY id LIMIT ";
    function("lib.lowest(n:int) table<id:long>").is(sorted + "n");
    function("lib.lowest_pairs(n:int) table<id:long>").is(sorted + "n * 2");
    function("lib.count_lowest(n:int) long")
        .is("SELECT count(*) FROM ((%sn) UNION ALL SELECT 9 LIMIT 100)".formatted(sorted));
    function("lib.doubled(n:int) int").is("n * 2");

    for (String two :
        List.of("lib.lowest(2)", "lib.lowest_pairs(1)", "(" + sorted + "lib.doubled(1))")) {
      assertRows("SELECT * FROM %s UNION ALL SELECT 9 LIMIT 100".formatted(two))
          .containsExactlyInAnyOrder("0", "1", "9");
      assertRows(
              "SELECT a.id FROM %s a LEFT JOIN range(1) b ON a.id = b.id LIMIT 100".formatted(two))
          .containsExactlyInAnyOrder("0", "1");
    }
    assertRows("SELECT lib.count_lowest(2)").containsExactly("3");
  }

  @Test
  void aParameterBoundsAWindowFrame() {
    function("lib.running(back:int) table<total:long>")
        .is(
            "SELECT sum(id) OVER (ORDER BY id ROWS BETWEEN back PRECEDING AND CURRENT ROW) FROM range(4)");

    assertRows("SELECT * FROM lib.running(1)").containsExactlyInAnyOrder("0", "1", "3", "5");
  }
}
