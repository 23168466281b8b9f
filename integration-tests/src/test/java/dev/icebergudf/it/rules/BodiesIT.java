package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.engines.Result;
import java.util.List;

/** A body is one expression or one query, and a broken one hurts only its callers. */
class BodiesIT {
  @OnBothEngines
  void commentsAndAFinalSemicolonAreAllowed(Session sql) {
    sql.define("shop.commented(v:int) string").is("-- why;\r\nconcat(';', /* ; */ 'x') ; -- end");
    sql.define("shop.commented_rows() table<n:int>").is("/* why */ SELECT 1 -- one\n;\n");
    sql.assertRows(
        "SELECT fn.shop.commented(1), n FROM TABLE{fn.shop.commented_rows()}", "[[;x, 1]]");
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
          "SELECT fn.bad.scalar%d(id) FROM lake.shop.items".formatted(i),
          "scalar" + i + "(v int)",
          "version 1",
          "dialect " + sql.kind().dialect());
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
          "SELECT * FROM TABLE{fn.bad.table%d()}".formatted(i), "table" + i, "version 1");
    }
    sql.assertRows("SELECT count(*) FROM lake.home.items", "[[1]]");
  }

  @OnBothEngines
  void resultsTakeTheDeclaredNamesAndTypes(Session sql) {
    sql.define("shop.rounded(v:decimal(5,3)) decimal(4,1)").is("v");
    sql.define("shop.swapped() table<name:long,id:string>")
        .is("SELECT id, name FROM items WHERE id = 1");
    sql.assertRows("SELECT fn.shop.rounded(1.250)", "[[1.3]]");
    Result.Rows swapped = sql.run("SELECT * FROM TABLE{fn.shop.swapped()}");
    assertThat(swapped.rows()).hasToString("[[1, bolt]]");
    assertThat(swapped.columns())
        .containsExactly(
            new Result.Column("name", "bigint"),
            new Result.Column("id", sql.choose("varchar", "string")));
  }

  @OnBothEngines
  void aSubqueryInAScalarWorksOrIsRefusedByName(Session sql) {
    sql.define("shop.stock_of(id:int) int")
        .is("(SELECT max(stock) FROM items WHERE id = stock_of.id)");
    String query = "SELECT fn.shop.stock_of(id + 2) FROM lake.shop.items WHERE id = 1";
    if (sql.isTrino()) {
      sql.assertFails(query, "stock_of", "subquer");
    } else {
      sql.assertRows(query, "[[12]]");
    }
  }

  @OnBothEngines
  void aColumnAsATableFunctionsArgumentWorksOrIsRefusedByName(Session sql) {
    sql.define("shop.after(id:int) table<later:int>")
        .is("SELECT id FROM items WHERE id > after.id");
    String query =
        "SELECT i.id, later FROM lake.shop.items i,"
            + " LATERAL (SELECT * FROM TABLE{fn.shop.after(i.id + 2)}) t";
    if (sql.isTrino()) {
      sql.assertFails(query, "after");
    } else {
      sql.assertRows(query, "[[1, 4]]");
    }
  }

  @OnBothEngines
  void recursionIsRefusedByName(Session sql) {
    sql.define("bad.even(v:int) boolean").is("v = 0 OR odd(v - 1)");
    sql.define("bad.odd(v:int) boolean").is("v <> 0 AND even(v - 1)");
    sql.define("bad.endless() table<n:int>").is("SELECT * FROM TABLE{bad.endless()}");
    sql.assertFails("SELECT fn.bad.even(2)", "recurs", "even");
    sql.assertFails("SELECT * FROM TABLE{fn.bad.endless()}", "recurs", "endless");
  }

  @OnBothEngines
  void aBrokenOverloadLeavesTheOthersWorking(Session sql) {
    sql.define("bad.partly(v:int) int").is("v +").or("(v:string) int").is("1");
    sql.assertRows("SELECT fn.bad.partly('a')", "[[1]]");
    sql.assertFails("SELECT fn.bad.partly(1)", "partly(v int)");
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
            "EXPLAIN SELECT fn.vault.salted(name) FROM lake.shop.items",
            "EXPLAIN SELECT fn.vault.wrapper(name) FROM lake.shop.items",
            "EXPLAIN SELECT * FROM TABLE{fn.vault.salts()}",
            "EXPLAIN SELECT * FROM TABLE{fn.vault.wrapped_rows()}",
            "SELECT fn.vault.faulty('a')",
            "SELECT fn.vault.wraps_faulty('a')",
            sql.choose("SHOW CREATE FUNCTION", "DESCRIBE FUNCTION EXTENDED") + " fn.vault.salted",
            sql.choose("SHOW CREATE FUNCTION", "DESCRIBE FUNCTION EXTENDED") + " fn.vault.salts",
            sql.choose("SELECT * FROM udf.system.functions", "SHOW USER FUNCTIONS IN fn.vault"))) {
      assertThat(sql.attempt(statement).toString()).as(statement).doesNotContain("x7k9");
    }
    sql.assertFails("SELECT * FROM TABLE{fn.vault.salts()}", "salts", "allow-secure-inlining");
    if (sql.isTrino()) {
      sql.assertRows("SELECT fn.vault.wrapper(name) FROM lake.shop.items WHERE id = 2", "[[7]]");
    } else {
      sql.assertFails("SELECT fn.vault.wrapper('a')", "salted", "allow-secure-inlining");
    }
  }
}
