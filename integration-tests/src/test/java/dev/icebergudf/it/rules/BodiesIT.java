package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.sandbox.result.Result;
import java.util.List;
import java.util.Map;

/** A body is one expression or one query, and a broken one hurts only its callers. */
class BodiesIT {
  @OnBothEngines
  void commentsAndAFinalSemicolonAreAllowed(Session sql) {
    sql.define("shop.commented(v:int) string").is("-- why;\r\nconcat(';', /* ; */ 'x') ; -- end");
    sql.define("shop.commented_rows() table<n:int>").is("/* why */ SELECT 1 -- one\n;\n");
    sql.assertRows(
        "SELECT lake.shop.commented(1), n FROM TABLE(lake.shop.commented_rows())", "[[;x, 1]]");
  }

  @OnBothEngines
  void aScalarBodyIsExactlyOneExpression(Session sql) {
    List<String> bodies =
        List.of(
            "",
            "v; v",
            "v, v",
            "v) + (1",
            "v AS w",
            "*",
            "max(v)",
            "rank() OVER (ORDER BY v)",
            "?");
    for (int i = 0; i < bodies.size(); i++) {
      sql.define("bad.scalar" + i + "(v:int) int").is(bodies.get(i));
      sql.assertFails(
          "SELECT lake.bad.scalar%d(id) FROM lake.shop.items".formatted(i),
          "scalar" + i + "(v int)",
          "version 1",
          "dialect " + sql.dialect().toString());
    }
  }

  @OnBothEngines
  void aTableBodyIsExactlyOneQueryWithTheDeclaredColumns(Session sql) {
    List<String> bodies =
        List.of(
            "SELECT 1; SELECT 2",
            "1",
            "SELECT 1, 2",
            "SELECT ARRAY{1}",
            "SELECT id FROM no_such_table",
            "DROP TABLE lake.home.items",
            "INSERT INTO lake.home.items SELECT * FROM lake.home.items",
            "WITH w AS (SELECT 1) INSERT INTO lake.home.items SELECT * FROM lake.home.items");
    for (int i = 0; i < bodies.size(); i++) {
      sql.define("bad.table" + i + "() table<n:int>").is(bodies.get(i));
      sql.assertFails(
          "SELECT * FROM TABLE(lake.bad.table%d())".formatted(i), "table" + i, "version 1");
    }
    sql.assertRows("SELECT count(*) FROM lake.home.items", "[[1]]");
  }

  @OnBothEngines
  void resultsTakeTheDeclaredNamesAndTypes(Session sql) {
    sql.define("shop.rounded(v:decimal(5,3)) decimal(4,1)").is("v");
    sql.define("shop.swapped() table<name:long,id:string>")
        .is("SELECT id AS a, name AS b FROM items WHERE id = 1");
    sql.assertRows("SELECT lake.shop.rounded(1.250)", "[[1.3]]");
    Result.Rows swapped = sql.run("SELECT * FROM TABLE(lake.shop.swapped())");
    assertThat(swapped.rows()).hasToString("[[1, bolt]]");
    assertThat(swapped.columns())
        .containsExactly(
            new Result.Column("name", "bigint"),
            new Result.Column("id", sql.choose("varchar", "string")));
  }

  /** Written out, Spark gives 0 or fails for these. */
  @OnBothEngines
  void aNullIndexGivesNullThoughTheArrayHoldsNone(Session sql) {
    String index = sql.choose("i", "i - 1");
    Map<String, String> bodies =
        Map.of(
            "subscript", "ARRAY{10, 20, 30}[%s]",
            "element", "element_at(ARRAY{10, 20, 30}, i)",
            "computed", "sequence(10, 30 + 0 * coalesce(i, 0), 10)[%s]",
            "nested", "transform(ARRAY{ARRAY{10, 20, 30}[%s]}, x -> x)[" + sql.choose("1]", "0]"));
    String rows =
        "(SELECT id, CASE WHEN id = 2 THEN id END AS i FROM lake.shop.items WHERE id < 3)";
    bodies.forEach(
        (name, body) -> {
          String function = "lookups." + name + "_" + sql.dialect();
          sql.define(function + "(i:int) int").is(body.formatted(index));
          sql.assertRows(
              "SELECT lake.%s(i) FROM %s t ORDER BY id".formatted(function, rows),
              "[[null], [20]]");
        });
    sql.define("lookups.given(xs:list<int>,i:int) int").is("element_at(xs, i)");
    sql.assertRows(
        "SELECT lake.lookups.given(ARRAY{id, 20}, i) FROM %s t ORDER BY id".formatted(rows),
        "[[null], [20]]");
    sql.define("lookups.queried() table<id:int,n:int>")
        .is(
            "WITH w AS (SELECT id, element_at(ARRAY{10, 20}, i) AS n FROM %s t) SELECT id, n + 1 FROM w"
                .formatted(rows.replace("lake.", "")));
    sql.assertRows("SELECT n FROM TABLE(lake.lookups.queried()) ORDER BY id", "[[null], [21]]");
  }

  @OnBothEngines
  void recursionIsRefusedByName(Session sql) {
    sql.define("bad.even(v:int) boolean").is("v = 0 OR odd(v - 1)");
    sql.define("bad.odd(v:int) boolean").is("v <> 0 AND even(v - 1)");
    sql.define("bad.endless() table<n:int>").is("SELECT * FROM TABLE(bad.endless())");
    sql.assertFails("SELECT lake.bad.even(2)", "recurs", "even");
    sql.assertFails("SELECT * FROM TABLE(lake.bad.endless())", "recurs", "endless");
  }

  @OnBothEngines
  void aBrokenOverloadLeavesTheOthersWorking(Session sql) {
    sql.define("bad.partly(v:int) int").is("v +").or("(v:string) int").is("1");
    sql.assertRows("SELECT lake.bad.partly('a')", "[[1]]");
    sql.assertFails("SELECT lake.bad.partly(1)", "partly(v int)");
  }

  @OnBothEngines
  void aSecureBodyIsNeverShown(Session sql) {
    sql.define("vault.salted(s:string) string").secure().is("concat(s, 'x7k9')");
    sql.define("vault.wrapper(s:string) int").is("length(salted(s))");
    sql.define("vault.faulty(s:string) string").secure().is("concat(s, x7k9)");
    sql.define("vault.wraps_faulty(s:string) string").is("faulty(s)");
    sql.define("vault.salts() table<s:string>").secure().is("SELECT 'x7k9'");
    sql.define("vault.wrapped_rows() table<n:int>")
        .is("SELECT length(salted(name)) FROM shop.items");
    for (String statement :
        List.of(
            "EXPLAIN SELECT lake.vault.salted(name) FROM lake.shop.items",
            "EXPLAIN SELECT lake.vault.wrapper(name) FROM lake.shop.items",
            "EXPLAIN SELECT * FROM TABLE(lake.vault.salts())",
            "EXPLAIN SELECT * FROM TABLE(lake.vault.wrapped_rows())",
            "SELECT lake.vault.faulty('a')",
            "SELECT lake.vault.wraps_faulty('a')",
            sql.choose("SHOW CREATE FUNCTION", "DESCRIBE FUNCTION EXTENDED") + " lake.vault.salted",
            sql.choose("SHOW CREATE FUNCTION", "DESCRIBE FUNCTION EXTENDED") + " lake.vault.salts",
            sql.choose(
                "SELECT * FROM udf.system.functions", "SHOW USER FUNCTIONS IN lake.vault"))) {
      assertThat(sql.attempt(statement).toString()).as(statement).doesNotContain("x7k9");
    }
    sql.assertFails("SELECT * FROM TABLE(lake.vault.salts())", "salts", "allow-secure-inlining");
    if (sql.isTrino()) {
      sql.assertRows("SELECT lake.vault.wrapper(name) FROM lake.shop.items WHERE id = 2", "[[7]]");
    } else {
      sql.assertFails("SELECT lake.vault.wrapper('a')", "salted", "allow-secure-inlining");
    }
  }
}
