package dev.icebergudf.it.rules;

import dev.icebergudf.testing.FunctionDraft;
import java.util.Map;

/** Which overload and which dialect a call means, and what listings say of them. */
class OverloadsIT {
  @OnBothEngines
  void anExactMatchWinsThenTheNearestWidening(Session sql) {
    FunctionDraft scalar = sql.define("pick.which(v:string) string").is("'string'");
    FunctionDraft table =
        sql.define("pick.which_rows(v:string) table<w:string>").is("SELECT 'string'");
    for (String type : new String[] {"double", "long", "decimal(9,2)", "timestamp", "list<long>"}) {
      scalar.or("(v:" + type + ") string").is("'" + type + "'");
      table.or("(v:" + type + ") table<w:string>").is("SELECT '" + type + "'");
    }
    Map.of(
            "'a'", "string",
            "1", "long",
            "1.5", "decimal(9,2)",
            "1.125", "double",
            "CAST(1 AS real)", "double",
            "DATE '2026-01-01'", "timestamp",
            "ARRAY{1}", "list<long>")
        .forEach(
            (argument, expected) ->
                sql.assertRows(
                    "SELECT lake.pick.which(%s), w FROM TABLE(lake.pick.which_rows(%s))"
                        .formatted(argument, argument),
                    "[[%s, %s]]".formatted(expected, expected)));
  }

  @OnBothEngines
  void aCallThatFitsNoOverloadListsTheSignatures(Session sql) {
    sql.define("pick.narrow(v:int) int").is("v").or("(v:date) int").is("0");
    sql.define("pick.narrow_rows(v:int) table<n:int>").is("SELECT v");
    sql.assertFails("SELECT lake.pick.narrow('1')", "narrow", "int", "date");
    sql.assertFails("SELECT * FROM TABLE(lake.pick.narrow_rows(3000000000))", "narrow_rows(v int)");
    sql.assertFails("SELECT * FROM TABLE(lake.pick.narrow_rows(w => 1))", "narrow_rows(v int)");
  }

  @OnBothEngines
  void argumentsMayBeNamed(Session sql) {
    sql.define("pick.span(low:int,High:int) int").is("high - low");
    sql.define("pick.span_rows(low:int,High:int) table<n:int>").is("SELECT high - low");
    sql.assertRows(
        "SELECT lake.pick.span(high => 9, low => 2), n FROM TABLE(lake.pick.span_rows(1, high => 4))",
        "[[7, 3]]");
  }

  @OnBothEngines
  void oneNameMayBeAScalarAndATableFunction(Session sql) {
    sql.define("pick.either(v:int) int").is("v").or("(v:long) table<n:long>").is("SELECT v + 1");
    sql.assertRows("SELECT lake.pick.either(1), n FROM TABLE(lake.pick.either(1))", "[[1, 2]]");
  }

  @OnBothEngines
  void theOverloadIsPickedBeforeTheDialect(Session sql) {
    sql.define("pick.foreign(v:long) int")
        .is("1")
        .or("(v:int) int")
        .is(Map.of("flink", "2", "duckdb", "2"));
    sql.assertFails("SELECT lake.pick.foreign(1)", "foreign(v int)", "dialect", "flink", "duckdb");
  }

  @OnBothEngines
  void dialectsAreComparedInAnyLetterCase(Session sql) {
    sql.define("pick.shouted() int").is(Map.of("TRINO", "1", "Spark", "1"));
    sql.assertRows("SELECT lake.pick.shouted()", "[[1]]");
  }

  @OnBothEngines
  void listingsShowEveryOverloadBesideBrokenNeighbours(Session sql) {
    sql.define("shown.measure(metres:int) int")
        .doc("Whole metres")
        .is("metres")
        .or("(label:string) int")
        .doc("A label's length")
        .is("length(label)");
    sql.define("shown.measures(up_to:int) table<n:int>").doc("All of them").is("SELECT up_to");
    sql.define("shown.mangled() int").is("(((");
    sql.assertOutput(sql.choose("SHOW FUNCTIONS FROM", "SHOW USER FUNCTIONS IN") + " lake.shown")
        .containsPattern("measure\\b")
        .contains("measures");
    String describe = sql.choose("SHOW CREATE FUNCTION", "DESCRIBE FUNCTION EXTENDED");
    sql.assertOutput(describe + " lake.shown.measure")
        .contains("Whole metres", "label", "s length");
    sql.assertOutput(describe + " lake.shown.measures").contains("up_to", "All of them");
  }
}
