package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.result.Result;

/** A call is its body written out in full: allowed in the same places, and optimized as far. */
class PositionsIT {
  private static void defineFunctions(Session sql) {
    sql.define("shop.twice(n:int) int").is("n + n");
    sql.define("shop.in_aisle(wanted:string) table<item:string,held:long>")
        .is("SELECT name, stock FROM items WHERE aisle = wanted");
  }

  @OnBothEngines
  @SideBySide
  void scalarsStandInEveryClause(Session sql) {
    defineFunctions(sql);
    sql.assertRows(
        """
        SELECT lake.shop.twice(store + 1), sum(lake.shop.twice(n + 1)) FROM lake.shop.sales
        WHERE lake.shop.twice(n) < 20 GROUP BY lake.shop.twice(store + 1)
        HAVING lake.shop.twice(CAST(count(*) AS int)) > 2 ORDER BY 1 DESC""",
        "[[4, 24], [2, 20]]");
    sql.assertRows(
        """
        SELECT count(*) FROM lake.shop.sales WHERE n < 3
        GROUP BY lake.shop.twice(store % 2) ORDER BY lake.shop.twice(store % 2) DESC""",
        "[[1], [2]]");
    sql.assertRows(
        "SELECT name FROM lake.shop.items WHERE id < 4 ORDER BY lake.shop.twice(-stock)",
        "[[gear], [bolt], [nut]]");
    sql.assertRows(
        """
        SELECT a.id, b.id FROM lake.shop.items a FULL JOIN lake.shop.items b
        ON lake.shop.twice(a.id + 0) = b.id WHERE a.id < 4 ORDER BY 1""",
        "[[1, 2], [2, 4], [3, null]]");
    sql.assertRows(
        """
        SELECT lake.shop.twice(max(id) OVER (PARTITION BY lake.shop.twice(id % 2)))
        FROM lake.shop.items ORDER BY id""",
        "[[6], [8], [6], [8]]");
    sql.assertRows(
        "SELECT count(*) FILTER (WHERE lake.shop.twice(id + 1) > 6) FROM lake.shop.items", "[[2]]");
    sql.assertRows(
        """
        SELECT aisle, lake.shop.twice(max(id)) FROM lake.shop.items WHERE id < 4
        GROUP BY ROLLUP (aisle) ORDER BY aisle NULLS LAST""",
        "[[A, 4], [B, 6], [null, 6]]");
  }

  @OnBothEngines
  @SideBySide
  void scalarsStandInLambdasValuesAndGenerators(Session sql) {
    defineFunctions(sql);
    sql.assertRows(
        "SELECT transform(ARRAY{1, 2}, n -> lake.shop.twice(n + id)) FROM lake.shop.items WHERE id = 3",
        "[[[8, 10]]]");
    sql.assertRows(
        "SELECT v FROM (VALUES (lake.shop.twice(1 + 1)), (7)) AS t(v) ORDER BY v", "[[4], [7]]");
    sql.assertRows(
        sql.choose(
            "SELECT v FROM lake.shop.items, UNNEST(ARRAY[lake.shop.twice(id + 1)]) AS t(v) WHERE id = 2",
            "SELECT explode(array(lake.shop.twice(id + 1))) FROM lake.shop.items WHERE id = 2"),
        "[[6]]");
  }

  @OnBothEngines
  @SideBySide
  void scalarsStandInAndAroundSubqueries(Session sql) {
    defineFunctions(sql);
    sql.assertRows("SELECT lake.shop.twice((SELECT max(id) FROM lake.shop.items))", "[[8]]");
    sql.assertRows(
        """
        SELECT id FROM lake.shop.items a
        WHERE EXISTS (SELECT 1 FROM lake.shop.items b WHERE b.id = lake.shop.twice(a.id))
          AND lake.shop.twice(id + 1) IN (SELECT lake.shop.twice(id) FROM lake.shop.items) ORDER BY id""",
        "[[1], [2]]");
  }

  @OnBothEngines
  @SideBySide
  void callsStandInStatementsThatWrite(Session sql) {
    defineFunctions(sql);
    String table = sql.own("written");
    sql.run("CREATE TABLE " + table + " AS SELECT id, stock FROM lake.shop.items WHERE id < 4");
    sql.run("INSERT INTO " + table + " VALUES (lake.shop.twice(4), 1)");
    sql.run(
        "UPDATE "
            + table
            + " SET stock = lake.shop.twice(stock + 1) WHERE lake.shop.twice(id + 0) = 2");
    sql.run(
        "DELETE FROM "
            + table
            + " WHERE stock IN (SELECT held FROM TABLE(lake.shop.in_aisle('A')))");
    sql.run(
        """
        MERGE INTO %s t USING (SELECT * FROM TABLE(lake.shop.in_aisle('B'))) s
        ON lake.shop.twice(t.id + 3) = s.held
        WHEN MATCHED AND lake.shop.twice(t.id + 1) > 0 THEN UPDATE SET stock = lake.shop.twice(t.stock + 1)"""
            .formatted(table));
    sql.assertRows("SELECT * FROM " + table + " ORDER BY id", "[[1, 12], [3, 26], [8, 1]]");
  }

  @OnBothEngines
  void aStoredViewFollowsTheFunctionsThatItCalls(Session sql) throws InterruptedException {
    defineFunctions(sql);
    sql.define("shop.bonus() int").is("1");
    String view = sql.own("viewed");
    sql.run(
        "CREATE VIEW "
            + view
            + " AS SELECT held + lake.shop.bonus() AS total FROM TABLE(lake.shop.in_aisle('B'))");
    sql.assertRows("SELECT * FROM " + view, "[[13]]");
    sql.define("shop.bonus() int").is("100");
    sql.awaitCacheExpiry();
    sql.assertRows("SELECT * FROM " + view, "[[112]]");
  }

  @OnBothEngines
  @SideBySide
  void tableFunctionsStandWhereViewsDo(Session sql) {
    defineFunctions(sql);
    sql.assertRows(
        """
        WITH a AS (SELECT * FROM TABLE(lake.shop.in_aisle('A')))
        SELECT x.item, y.item, b.what FROM a x JOIN a y ON x.held < y.held
        CROSS JOIN TABLE(lake.shop.in_aisle('B')) AS b(what, how_many)""",
        "[[nut, bolt, gear]]");
    sql.assertRows(
        """
        SELECT name FROM lake.shop.items i WHERE NOT EXISTS (
          SELECT 1 FROM TABLE(lake.shop.in_aisle('A')) a WHERE a.item = i.name) ORDER BY 1""",
        "[[cog], [gear]]");
  }

  @OnBothEngines
  @SideBySide
  void argumentsMayBeParameterMarkers(Session sql) {
    defineFunctions(sql);
    sql.assertRows(
        "EXECUTE IMMEDIATE 'SELECT lake.shop.twice(?), item FROM TABLE(lake.shop.in_aisle(?))' USING 4, 'B'",
        "[[8, gear]]");
  }

  @OnBothEngines
  @SideBySide
  void filtersThroughCallsReadNoMoreThanWrittenOut(Session sql) {
    sql.assumeTables();
    sql.define("shop.within(v:int,low:int,high:int) boolean").strict().is("v >= low AND v <= high");
    sql.define("shop.is_north(s:long) boolean").is("s IN (1, 2)");
    sql.define("shop.sales_from(low:int) table<n:int,store:int>")
        .is("SELECT n, store FROM sales WHERE within(store, low, low + 4)");
    Result.Rows full = sql.run("SELECT sum(n) FROM lake.shop.sales WHERE store BETWEEN 1 AND 2");
    assertThat(full.scanned()).isEqualTo(100);
    for (String from :
        new String[] {
          "lake.shop.sales WHERE lake.shop.within(store, 1, 1 + 1)",
          "lake.shop.sales WHERE lake.shop.is_north(store)",
          "TABLE(lake.shop.sales_from(3 - 2)) WHERE store < 3"
        }) {
      Result.Rows called = sql.run("SELECT sum(n) FROM " + from);
      assertThat(called.rows()).as(from).isEqualTo(full.rows());
      assertThat(called.scanned()).as(from).isEqualTo(full.scanned());
    }
  }
}
