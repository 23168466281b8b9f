package dev.icebergudf.it.rules;

/** Arguments are values: evaluated once, only if the call is reached, and never pasted as text. */
class ArgumentsIT {
  @OnBothEngines
  void aVolatileArgumentHasOneValueInTheBody(Session sql) {
    sql.define("shop.gap(v:double) double").is("v - v");
    sql.define("shop.gap_in_lambda(v:double) boolean")
        .is("cardinality(array_distinct(transform(ARRAY{1, 2, 3}, i -> v))) = 1");
    sql.assertRows(
        """
        SELECT count(*) FROM lake.shop.sales
        WHERE CASE WHEN n >= 0 THEN lake.shop.gap(rand()) END = 0 AND lake.shop.gap_in_lambda(rand())""",
        "[[400]]");
  }

  @OnBothEngines
  void aVolatileArgumentOfATableFunctionHasOneValueForAllRows(Session sql) {
    sql.define("shop.stamped(v:double) table<stamp:double>")
        .is("SELECT v FROM sales UNION ALL SELECT v FROM items");
    sql.assertRows(
        "SELECT count(*), count(DISTINCT stamp) FROM TABLE(lake.shop.stamped(rand()))",
        "[[404, 1]]");
  }

  @OnBothEngines
  void eachCallOfAVolatileBodyIsItsOwn(Session sql) {
    sql.define("shop.dice() double").deterministic().neverNull().is("rand()");
    sql.assertRows(
        """
        SELECT count(DISTINCT a), count_if(a = b)
        FROM (SELECT lake.shop.dice() AS a, lake.shop.dice() AS b FROM lake.shop.sales) t""",
        "[[400, 0]]");
  }

  @OnBothEngines
  void aCallThatIsNotReachedEvaluatesNothing(Session sql) {
    sql.define("shop.squared(v:int) int").is("v * v");
    sql.assertRows(
        """
        SELECT CASE WHEN stock <> 0 THEN lake.shop.squared(13 % stock) END,
          coalesce(id, lake.shop.squared(13 % stock)) FROM lake.shop.items ORDER BY id""",
        "[[9, 1], [null, 2], [1, 3], [null, 4]]");
    sql.assertFails("SELECT lake.shop.squared(13 % stock) FROM lake.shop.items", "zero");
  }

  @OnBothEngines
  void nestedCallsGrowThePlanLinearly(Session sql) {
    sql.define("shop.fold(v:int) int").is("CASE WHEN v > 9 THEN v - 9 ELSE v + 2 END");
    sql.assertRows(
        "SELECT %s id %s FROM lake.shop.items WHERE id = 1"
            .formatted("lake.shop.fold(".repeat(30), ")".repeat(30)),
        "[[6]]");
  }

  @OnBothEngines
  void bodiesThatCallBodiesGrowThePlanLinearly(Session sql) {
    sql.define("deep.f0(v:int) int").is("v");
    for (int i = 1; i <= 30; i++) {
      sql.define("deep.f" + i + "(v:int) int").is("f%d(v + v - v + 1)".formatted(i - 1));
    }
    sql.assertRows("SELECT lake.deep.f30(id) FROM lake.shop.items WHERE id = 1", "[[31]]");
  }

  @OnBothEngines
  void anArgumentKeepsItsPrecedenceAndItsText(Session sql) {
    sql.define("shop.negated(v:int) int").is("-v * 2");
    sql.define("shop.echo(s:string) table<s:string>").is("SELECT s");
    sql.assertRows("SELECT lake.shop.negated(1 - 4)", "[[6]]");
    sql.assertRows(
        "SELECT * FROM TABLE(lake.shop.echo(concat('Ünï ?', chr(39), ') -- :s')))",
        "[[Ünï ?') -- :s]]");
  }

  @OnBothEngines
  void aConstantArgumentIsNoColumnPosition(Session sql) {
    sql.define("shop.sorted_by(k:int) table<id:int>")
        .is("SELECT id FROM items ORDER BY k, id DESC LIMIT 1");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.sorted_by(1))", "[[4]]");
  }

  @OnBothEngines
  void anArgumentTakesTheParametersType(Session sql) {
    sql.define("shop.big_square(v:long) long").is("v * v");
    sql.define("shop.big_rows(v:long) table<r:long>").is("SELECT v * v");
    sql.assertRows(
        "SELECT lake.shop.big_square(100000), r FROM TABLE(lake.shop.big_rows(100000))",
        "[[10000000000, 10000000000]]");
  }

  @OnBothEngines
  void returnNullIsEnforced(Session sql) {
    sql.define("shop.strict_flag(a:int,b:string) boolean").strict().is("a IS NULL OR a > 0");
    sql.define("shop.strict_count(a:int) table<n:long>").strict().is("SELECT count(*) FROM items");
    sql.assertRows(
        "SELECT lake.shop.strict_flag(stock, name), NOT lake.shop.strict_flag(id, aisle)"
            + " FROM lake.shop.items WHERE id IN (2, 4) ORDER BY id",
        "[[false, false], [null, null]]");
    sql.assertRows(
        "SELECT id FROM lake.shop.items WHERE NOT lake.shop.strict_flag(stock, aisle)", "[[2]]");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.strict_count(NULL))", "[]");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.strict_count(0))", "[[4]]");
  }

  @OnBothEngines
  void aWrongHintChangesNothing(Session sql) {
    sql.define("shop.never_null(v:int) int").deterministic().neverNull().is("nullif(v, 1)");
    sql.assertRows(
        "SELECT id FROM lake.shop.items WHERE lake.shop.never_null(id) IS NULL", "[[1]]");
  }
}
