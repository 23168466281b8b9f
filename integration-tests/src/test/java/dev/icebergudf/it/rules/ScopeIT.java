package dev.icebergudf.it.rules;

/** A body sees its parameters and its own namespace, and nothing of the caller's. */
class ScopeIT {
  @OnBothEngines
  void aBodySeesNoColumnOrLambdaVariableOfTheCaller(Session sql) {
    sql.define("shop.peeks(v:int) int").is("v + stock");
    sql.define("shop.peeks_rows() table<v:int>").is("SELECT stock");
    sql.assertFails("SELECT lake.shop.peeks(id) FROM lake.shop.items", "peeks", "stock");
    sql.assertFails(
        "SELECT transform(ARRAY{1}, stock -> lake.shop.peeks(stock))", "peeks", "stock");
    sql.assertFails(
        "SELECT (SELECT max(v) FROM TABLE(lake.shop.peeks_rows())) FROM lake.shop.items",
        "peeks_rows",
        "stock");
  }

  @OnBothEngines
  void lambdaVariablesAreNotCaptured(Session sql) {
    sql.define("shop.plus_all(xs:list<int>,d:int) list<int>").is("transform(xs, x -> x + d)");
    sql.define("shop.shadowed(x:int) list<int>").is("transform(ARRAY{x, 1}, x -> x * 10)");
    sql.assertRows(
        "SELECT transform(ARRAY{100, 200}, x -> lake.shop.plus_all(lake.shop.plus_all(ARRAY{1}, x), x))",
        "[[[[201], [401]]]]");
    sql.assertRows("SELECT lake.shop.shadowed(7)", "[[[70, 10]]]");
  }

  @OnBothEngines
  void tablesAreFoundFromTheFunctionsNamespace(Session sql) {
    sql.define("shop.counts() table<own:long,other:long>")
        .is("SELECT (SELECT count(*) FROM items), (SELECT count(*) FROM home.items)");
    sql.assertRows(
        "WITH items AS (SELECT 1 WHERE false) SELECT * FROM TABLE(lake.shop.counts())", "[[4, 1]]");
  }

  @OnBothEngines
  void aNameIsABuiltInOrElseANeighbour(Session sql) {
    sql.define("near.abs(v:int) int").is("-1");
    sql.define("near.level() int").is("10");
    sql.define("home.level() int").is("200");
    sql.define("near.mixed(v:int) int").is("abs(v) + level() + home.level() + near.abs(v)");
    sql.assertRows("SELECT lake.near.mixed(-3)", "[[212]]");
  }

  @OnBothEngines
  void aColumnWinsOverAParameter(Session sql) {
    sql.define("shop.by_id(id:int) table<inner_id:int,outer_id:int>")
        .is("SELECT id, by_id.id FROM items WHERE id > by_id.id");
    sql.define("shop.qualified(v:int) int").is("qualified.v + V");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.by_id(3))", "[[4, 3]]");
    sql.assertRows("SELECT lake.shop.qualified(2)", "[[4]]");
  }

  @OnBothEngines
  void aParameterIsSeenInEveryPartOfAQuery(Session sql) {
    sql.define("shop.everywhere(k:int,r:struct<low:int>) table<bucket:int,total:long>")
        .is(
            """
            WITH kept AS (SELECT n, store FROM sales WHERE n IN (SELECT id + k FROM items))
            SELECT store % k, sum(n) + k FROM kept JOIN items ON id = k
            GROUP BY store % k HAVING sum(n) > r.low""");
    sql.assertRows(
        "SELECT * FROM TABLE(lake.shop.everywhere(2, %s))"
            .formatted(sql.choose("ROW(8)", "named_struct('low', 8)")),
        "[[0, 12]]");
  }

  @OnBothEngines
  void aVariableReferenceInABodyStaysText(Session sql) {
    sql.define("shop.template() string").is("'${system:user.name}'");
    sql.assertRows("SELECT lake.shop.template()", "[[${system:user.name}]]");
  }

  @OnBothEngines
  void namesMatchInAnyLetterCaseAndAtAnyDepth(Session sql) {
    sql.define("Fin.EU.NetPrice(Gross:int) int").is("gross - Rebate()");
    sql.define("Fin.EU.rebate() int").is("5");
    sql.define("Fin.EU.Rates() table<rate:int>").is("SELECT netprice(6)");
    String namespace = sql.choose("lake.\"fin.eu\"", "lake.fin.eu");
    sql.run(sql.choose("CALL udf.system.flush_cache()", "REFRESH FUNCTION lake.Fin.EU.rebate"));
    sql.assertRows(
        "SELECT %s.NETPRICE(GROSS => 8), rate FROM TABLE(%s.rates())"
            .formatted(namespace, namespace),
        "[[3, 1]]");
  }

  @OnBothEngines
  void aFunctionAndATableOfOneNameAreNeverConfused(Session sql) {
    sql.define("shop.items(least_id:int) table<id:int>")
        .is("SELECT id FROM items WHERE id >= least_id");
    sql.assertRows(
        "SELECT count(*), (SELECT count(*) FROM lake.shop.items) FROM TABLE(lake.shop.items(4))",
        "[[1, 4]]");
    sql.assertFails("SELECT * FROM TABLE(lake.shop.sales())", "sales");
  }

  @OnBothEngines
  void aShortNameIsFoundOnThePathOrInTheCurrentNamespace(Session sql) {
    sql.define("home.nearby() int").is("1");
    sql.define("home.nearby_rows() table<n:int>").is("SELECT 2");
    if (sql.isTrino()) {
      sql.run("SET PATH udf.home");
    }
    try {
      sql.assertRows("SELECT nearby(), n FROM TABLE(nearby_rows())", "[[1, 2]]");
    } finally {
      if (sql.isTrino()) {
        sql.run("SET PATH system.builtin");
      }
    }
  }

  @OnBothEngines
  void theCallersTimeZoneApplies(Session sql) {
    sql.define("shop.noon() timestamptz").is("TIMESTAMP '2026-01-01 12:00:00'");
    sql.assertRows("SELECT lake.shop.noon()", "[[2026-01-01T12:00:00Z]]");
    sql.run("SET TIME ZONE 'Asia/Tokyo'");
    try {
      sql.assertRows("SELECT lake.shop.noon()", "[[2026-01-01T03:00:00Z]]");
    } finally {
      sql.run("SET TIME ZONE 'UTC'");
    }
  }
}
