package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.result.Result;
import java.util.Map;

/** A table function's argument may be a column or a subquery, and every other rule holds for it. */
class LateralCallsIT {
  private static void defineAfter(Session sql) {
    sql.define("shop.after(id:int) table<later:int>")
        .is("SELECT id FROM items WHERE id > after.id");
  }

  @OnBothEngines
  void aColumnIsPassedByLateralByAJoinOrIntoASubquery(Session sql) {
    defineAfter(sql);
    sql.assertRows(
        "SELECT i.id, later FROM lake.shop.items i, LATERAL (SELECT * FROM TABLE(lake.shop.after(i.id + 2))) t",
        "[[1, 4]]");
    sql.assertRows(
        "SELECT i.id, later FROM lake.shop.items i LEFT JOIN %s t ON true WHERE i.id > 2 ORDER BY 1"
            .formatted(sql.choose("TABLE(lake.shop.after(id))", "LATERAL lake.shop.after(id)")),
        "[[3, 4], [4, null]]");
    sql.assertRows(
        "SELECT (SELECT count(*) FROM TABLE(lake.shop.after(i.id))) FROM lake.shop.items i ORDER BY id",
        "[[3], [2], [1], [0]]");
  }

  @OnBothEngines
  void anArgumentMayBeASubqueryOrALookup(Session sql) {
    defineAfter(sql);
    sql.define("shop.id_of(wanted:string) int").is("SELECT max(id) FROM items WHERE name = wanted");
    sql.assertRows(
        "SELECT * FROM TABLE(lake.shop.after((SELECT max(id) - 1 FROM lake.shop.items)))", "[[4]]");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.after(lake.shop.id_of('gear')))", "[[4]]");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.after(lake.shop.id_of('none')))", "[]");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.after(nullif(CAST(NULL AS int), 1)))", "[]");
  }

  @OnBothEngines
  void aColumnGoesOnThroughAnotherTableFunction(Session sql) {
    defineAfter(sql);
    sql.define("shop.well_after(id:int) table<later:int>")
        .is("SELECT later FROM TABLE(after(id + 1))");
    sql.define("shop.pairs() table<id:int,later:int>")
        .is("SELECT id, later FROM items, LATERAL (SELECT * FROM TABLE(well_after(id))) t");
    sql.assertRows(
        "SELECT * FROM TABLE(lake.shop.pairs()) ORDER BY 1, 2", "[[1, 3], [1, 4], [2, 4]]");
  }

  @OnBothEngines
  void aBodyMayMakeRowsOfItsArguments(Session sql) {
    sql.define("shop.up_to(n:int) table<i:int>")
        .is(
            Map.of(
                "trino",
                "SELECT i FROM UNNEST(sequence(1, n)) AS t(i)",
                "spark",
                "SELECT i FROM explode(sequence(1, n)) AS t(i)"));
    sql.assertRows(
        "SELECT id, i FROM lake.shop.items, LATERAL (SELECT * FROM TABLE(lake.shop.up_to(id))) t WHERE id < 3 ORDER BY 1, 2",
        "[[1, 1], [2, 1], [2, 2]]");
  }

  @OnBothEngines
  void theBodySeesNoOtherColumnOfTheRow(Session sql) {
    sql.define("shop.peeks_row(n:int) table<id:int>")
        .is("SELECT id FROM items WHERE id = n + store");
    sql.assertFails(
        "SELECT * FROM lake.shop.sales, LATERAL (SELECT * FROM TABLE(lake.shop.peeks_row(n))) t",
        "peeks_row",
        "store");
  }

  @OnBothEngines
  void aConstantBesideAColumnPrunes(Session sql) {
    sql.assumeTables();
    sql.define("shop.sale(s:int, wanted:int) table<n:int>")
        .is("SELECT n FROM sales WHERE store = s AND n % 5 = wanted");
    String query = "SELECT sum(n) FROM lake.shop.items i, LATERAL (%s) t";
    Result.Rows full =
        sql.run(query.formatted("SELECT n FROM lake.shop.sales WHERE store = 3 AND n % 5 = i.id"));
    Result.Rows called =
        sql.run(query.formatted("SELECT * FROM TABLE(lake.shop.sale(1 + 2, i.id))"));
    assertThat(called.rows()).isEqualTo(full.rows());
    assertThat(called.scanned()).isEqualTo(full.scanned()).isLessThan(100);
  }

  @OnBothEngines
  void aVolatileArgumentHasOneValueForEachRow(Session sql) {
    sql.define("shop.items_at(r:int) table<id:int>")
        .is("SELECT id FROM items WHERE id >= r AND id <= r");
    String query =
        """
        SELECT count(*), count(DISTINCT s.n), count(DISTINCT id) FROM lake.shop.sales s,
        LATERAL (SELECT * FROM TABLE(lake.shop.items_at(1 + (s.n + CAST(rand() * 999 AS int)) % 4))) t""";
    if (sql.isTrino()) {
      sql.assertRows(query, "[[400, 400, 4]]");
    } else {
      // Spark allows nothing volatile under LATERAL, written out either.
      sql.assertFails(query, "items_at");
    }
  }

  @OnBothEngines
  void returnNullIsEnforcedRowByRow(Session sql) {
    sql.define("shop.strict_above(n:int) table<above:long>")
        .strict()
        .is("SELECT count(*) FROM items WHERE stock > n");
    sql.define("shop.strict_one(n:int) table<one:int>").strict().is("SELECT 1");
    sql.assertRows(
        "SELECT id, above FROM lake.shop.items i, LATERAL (SELECT * FROM TABLE(lake.shop.strict_above(i.stock))) t ORDER BY id",
        "[[1, 1], [2, 2], [3, 0]]");
    sql.assertRows(
        """
        SELECT id, one FROM lake.shop.items i
        LEFT JOIN LATERAL (SELECT * FROM TABLE(lake.shop.strict_one(i.stock))) t ON true WHERE id > 2 ORDER BY id""",
        "[[3, 1], [4, null]]");
  }

  @OnBothEngines
  void aSecureBodyIsRefusedAndNeverShown(Session sql) {
    sql.define("vault.rows_for(n:int) table<s:string>")
        .secure()
        .is("SELECT 'x7k9' FROM shop.items WHERE id = n");
    sql.assertFails(
            "SELECT * FROM lake.shop.items i, LATERAL (SELECT * FROM TABLE(lake.vault.rows_for(i.id))) t",
            "rows_for",
            "allow-secure-inlining")
        .doesNotContain("x7k9");
  }

  @OnBothEngines
  void aParameterMayBeTheLimitOrTheOffset(Session sql) {
    sql.define("shop.page(size:int, skipped:int) table<id:int,note:string>")
        .is(
            Map.of(
                "trino",
                    "SELECT id, 'LIMIT size' FROM items ORDER BY id OFFSET skipped /* LIMIT x */ LIMIT page.SIZE",
                "spark",
                    "SELECT id, 'LIMIT size' FROM items ORDER BY id LIMIT page.SIZE /* LIMIT x */ OFFSET skipped"));
    sql.define("shop.first_ids(n:int) long")
        .is("SELECT sum(id) FROM (SELECT id FROM items ORDER BY id LIMIT n) t");
    sql.assertRows(
        "SELECT * FROM TABLE(lake.shop.page(1 + 1, 1)) ORDER BY id",
        "[[2, LIMIT size], [3, LIMIT size]]");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.page(0, 0))", "[]");
    sql.assertRows("SELECT lake.shop.first_ids(2), lake.shop.first_ids(3)", "[[3, 6]]");
    sql.assertFails("SELECT * FROM TABLE(lake.shop.page(-1, 0))", "page");
    sql.assertFails("SELECT * FROM TABLE(lake.shop.page(NULL, 0))", "page");
    sql.assertFails("SELECT lake.shop.first_ids(id) FROM lake.shop.items", "first_ids");
    sql.assertFails(
        "SELECT * FROM lake.shop.items i, LATERAL (SELECT * FROM TABLE(lake.shop.page(i.id, 0))) t",
        "page");
  }
}
