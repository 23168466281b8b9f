package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.result.Result;
import java.util.List;
import java.util.Map;

/** A scalar may be a query or hold subqueries, and every other rule holds for it. */
class ScalarQueriesIT {
  private static void defineLookup(Session sql) {
    sql.define("shop.stock_of(id:int) int")
        .is("(SELECT max(stock) FROM items WHERE id = stock_of.id)");
  }

  @OnBothEngines
  void aBodyMayHoldEachKindOfSubquery(Session sql) {
    defineLookup(sql);
    sql.define("shop.is_stock(n:int) boolean").is("n IN (SELECT stock FROM items WHERE id < 4)");
    sql.define("shop.is_last(n:int) boolean").is("NOT EXISTS (SELECT 1 FROM items WHERE id > n)");
    sql.define("shop.later_ids(n:int) long")
        .is("WITH later AS (SELECT id FROM items WHERE id > n) SELECT count(*) FROM later");
    sql.define("shop.total_of(xs:list<int>) long")
        .is(
            Map.of(
                "trino",
                "SELECT sum(x) FROM UNNEST(xs) AS t(x)",
                "spark",
                "SELECT sum(x) FROM explode(xs) AS t(x)"));
    sql.assertRows(
        """
        SELECT lake.shop.stock_of(id + 2), lake.shop.is_stock(id + 4), lake.shop.is_last(id),
          lake.shop.later_ids(id), lake.shop.total_of(ARRAY{id, stock})
        FROM lake.shop.items WHERE id IN (1, 4) ORDER BY id""",
        "[[12, true, false, 3, 6], [null, false, true, 0, 4]]");
  }

  @OnBothEngines
  void aLookupCallsAndIsCalledByOthers(Session sql) {
    defineLookup(sql);
    sql.define("shop.following(n:int) int").is("n + 1");
    sql.define("shop.next_stock(n:int) int").is("coalesce(stock_of(following(n)), -1)");
    sql.define("shop.stock_after(n:int) int")
        .is("SELECT max(stock) FROM items WHERE id = following(n)");
    sql.define("shop.next_stocks() table<id:int,held:int>")
        .is("SELECT id, next_stock(id) FROM items");
    sql.assertRows(
        """
        SELECT held, lake.shop.stock_after(id), lake.shop.stock_of(lake.shop.next_stock(id) + 3)
        FROM TABLE(lake.shop.next_stocks()) ORDER BY id""",
        "[[0, 0, 12], [12, 12, null], [-1, null, 0], [-1, null, 0]]");
  }

  @OnBothEngines
  void aSelectOfOneExpressionIsThatExpression(Session sql) {
    sql.define("shop.tripled(n:int) int").is("SELECT n * 3");
    sql.define("shop.tripled_as(n:int) int").is("(SELECT n * 3 AS product);");
    sql.define("shop.count_above(n:int) long")
        .is("SELECT (SELECT count(*) FROM items WHERE id > n)");
    sql.define("shop.any_above(n:int) boolean")
        .is("SELECT EXISTS (SELECT 1 FROM items WHERE id > n)");
    sql.assertRows(
        """
        SELECT transform(ARRAY{id, 1}, e -> lake.shop.tripled(e) + lake.shop.tripled_as(e)),
          lake.shop.count_above(id), lake.shop.any_above(id)
        FROM lake.shop.items WHERE id > 2 ORDER BY id""",
        "[[[18, 6], 1, true], [[24, 6], 0, false]]");
  }

  @OnBothEngines
  void aSelectThatAggregatesStaysAQueryOfOneRow(Session sql) {
    sql.define("shop.own_count() long").is("SELECT count(*) -- of one row");
    sql.define("shop.own_rank() long").is("SELECT row_number() OVER (ORDER BY 1) + 1 AS n");
    sql.define("shop.own_sum(n:int) long").is("own_count() + own_rank() + n");
    sql.assertRows(
        "SELECT lake.shop.own_count(), lake.shop.own_sum(id) FROM lake.shop.items WHERE id > 2 ORDER BY id",
        "[[1, 6], [1, 7]]");
    sql.define("shop.bare_count() long").is("count(*)");
    sql.assertFails("SELECT lake.shop.bare_count() FROM lake.shop.items", "bare_count", "aggregat");
  }

  @OnBothEngines
  void aSelectWithAnyOtherClauseIsStillAQuery(Session sql) {
    sql.define("shop.if_positive(n:int) int").is("SELECT n WHERE n > 0");
    sql.define("shop.no_row(n:int) int").is("SELECT n LIMIT 0");
    sql.assertRows(
        "SELECT lake.shop.if_positive(1), lake.shop.if_positive(0), lake.shop.no_row(1)",
        "[[1, null, null]]");
  }

  @OnBothEngines
  void aQueryMustGiveOneColumnAndAtMostOneRow(Session sql) {
    sql.define("bad.two_columns() int").is("SELECT 1, 2");
    sql.define("shop.id_in(wanted:string) int").is("SELECT id FROM items WHERE aisle = wanted");
    sql.assertFails("SELECT lake.bad.two_columns()", "two_columns");
    sql.assertRows("SELECT lake.shop.id_in('B'), lake.shop.id_in('C')", "[[3, null]]");
    sql.assertFails("SELECT lake.shop.id_in('A')", "row");
    sql.assertFails("SELECT lake.shop.id_in(aisle) FROM lake.shop.items", "row");
  }

  @OnBothEngines
  void aSubquerySeesNothingOfTheCaller(Session sql) {
    defineLookup(sql);
    sql.define("shop.peeks_store(n:int) long").is("(SELECT count(*) FROM items WHERE id = store)");
    sql.define("shop.peeks_alias(n:int) long").is("(SELECT count(*) FROM items WHERE id = s.n)");
    sql.assertFails("SELECT lake.shop.peeks_store(n) FROM lake.shop.sales", "peeks_store", "store");
    sql.assertFails("SELECT lake.shop.peeks_alias(n) FROM lake.shop.sales s", "peeks_alias");
    sql.assertRows(
        """
        WITH items AS (SELECT 3 AS id, -1 AS stock)
        SELECT lake.shop.stock_of(id), lake.shop.stock_of(stock_of.id - 2) FROM items AS stock_of""",
        "[[12, 5]]");
  }

  @OnBothEngines
  void aConstantPrunesTheSubquerysTable(Session sql) {
    sql.assumeTables();
    sql.define("shop.sold_in(s:long) long").strict().is("SELECT sum(n) FROM sales WHERE store = s");
    sql.define("shop.sold_before(s:int) long").is("sold_in(s - 1)");
    Result.Rows full = sql.run("SELECT (SELECT sum(n) FROM lake.shop.sales WHERE store = 3)");
    assertThat(full.scanned()).isEqualTo(50);
    for (String call : List.of("sold_in(3)", "sold_in(abs(1 - 4))", "sold_before(4)")) {
      Result.Rows called = sql.run("SELECT lake.shop." + call);
      assertThat(called.rows()).as(call).isEqualTo(full.rows());
      assertThat(called.scanned()).as(call).isEqualTo(full.scanned());
    }
  }

  @OnBothEngines
  void aVolatileArgumentHasOneValueInAndAroundSubqueries(Session sql) {
    sql.define("shop.found_again(r:int) int")
        .is(
            "(SELECT max(id) FROM items WHERE id = r) + (SELECT min(id) FROM items WHERE id = r) - 2 * r");
    sql.assertRows(
        """
        SELECT count(*), count_if(gap = 0)
        FROM (SELECT lake.shop.found_again(CAST(1 + floor(rand() * 4) AS int)) AS gap FROM lake.shop.sales) t""",
        "[[400, 400]]");
  }

  @OnBothEngines
  void aVolatileArgumentIsNewForEachRow(Session sql) {
    sql.define("shop.id_again(r:int) int").is("SELECT max(id) FROM items WHERE id = r");
    sql.assertRows(
        "SELECT count(DISTINCT r) FROM (SELECT lake.shop.id_again(CAST(1 + floor(rand() * 4) AS int)) AS r FROM lake.shop.sales) t",
        "[[4]]");
  }

  @OnBothEngines
  void returnNullIsEnforced(Session sql) {
    sql.define("shop.strict_matches(n:int) long")
        .strict()
        .is("SELECT count(*) FROM items WHERE stock = n");
    sql.assertRows(
        "SELECT lake.shop.strict_matches(stock), lake.shop.strict_matches(NULL) FROM lake.shop.items WHERE id > 2 ORDER BY id",
        "[[1, null], [null, null]]");
  }

  @OnBothEngines
  void aSecureLookupIsRefusedAndNeverShown(Session sql) {
    sql.define("vault.lookup(n:int) long")
        .secure()
        .is("SELECT count(*) FROM shop.items WHERE id = n AND name <> 'saffron'");
    sql.define("vault.wraps_lookup(n:int) long").is("lookup(n)");
    sql.define("vault.count_items(n:int) long").is("SELECT count(*) FROM shop.items WHERE id = n");
    sql.define("vault.calls_lookup(n:int) long")
        .secure()
        .is("count_items(n) + length(substr('saffron', n))");
    for (String function : List.of("lookup", "wraps_lookup", "calls_lookup")) {
      String query = "SELECT lake.vault.%s(id) FROM lake.shop.items".formatted(function);
      sql.assertFails(query, "lookup", "allow-secure-inlining")
          .doesNotContain("saffron", "count_items");
      assertThat(sql.attempt("EXPLAIN " + query).toString()).doesNotContain("saffron");
    }
  }

  @OnBothEngines
  void aLookupStandsInViewsAndInStatementsThatWrite(Session sql) {
    defineLookup(sql);
    String table = sql.own("looked_up");
    String view = sql.own("looking_up");
    sql.run(
        "CREATE TABLE %s AS SELECT id, lake.shop.stock_of(id) AS held FROM lake.shop.items"
            .formatted(table));
    sql.run("INSERT INTO %s SELECT 5, lake.shop.stock_of(1)".formatted(table));
    sql.run("UPDATE %s SET held = lake.shop.stock_of(id - 1) WHERE held IS NULL".formatted(table));
    sql.run("DELETE FROM %s WHERE lake.shop.stock_of(id) = 0".formatted(table));
    sql.run(
        "CREATE VIEW %s AS SELECT id, held, lake.shop.stock_of(id) AS now FROM %s"
            .formatted(view, table));
    sql.assertRows(
        "SELECT * FROM %s ORDER BY id".formatted(view),
        "[[1, 5, 5], [3, 12, 12], [4, 12, null], [5, 5, null]]");
  }

  @OnBothEngines
  void recursionThroughASubqueryIsRefusedByName(Session sql) {
    sql.define("bad.descends(n:int) int")
        .is("SELECT max(descends(id)) FROM shop.items WHERE id < n");
    sql.assertFails("SELECT lake.bad.descends(3)", "recurs", "descends");
  }
}
