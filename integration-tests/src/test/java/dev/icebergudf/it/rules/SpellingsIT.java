package dev.icebergudf.it.rules;

/** One text runs in every engine, and each engine's own spellings still do. */
class SpellingsIT {
  private static void defineFunctions(Session sql) {
    sql.define("home.lessened(n:int) int").is("n - 1");
    sql.define("home.counted(n:int) table<m:int>").is("SELECT n + 1");
    sql.define("shop.lessened(n:int) int").is("n - 10");
    sql.define("shop.counted(n:int) table<m:int>").is("SELECT n + 10");
  }

  @OnBothEngines
  void aNameMayLeaveOutTheCurrentCatalogAndSchema(Session sql) {
    defineFunctions(sql);
    sql.assertRows(
        "SELECT lake.shop.lessened(0), shop.lessened(n => 0), lessened(0), lake.Shop.LESSENED(0)",
        "[[-10, -10, -1, -10]]");
    sql.assertRows(
        """
        SELECT a.m, b.m, c.m
        FROM TABLE(lake.shop.counted(0)) a, TABLE(shop.counted(n => 1)) AS b, table ( /* ) */ counted(2) ) c(m)""",
        "[[10, 11, 3]]");
  }

  @OnBothEngines
  void theCurrentSchemaIsThatOfEachStatement(Session sql) {
    defineFunctions(sql);
    sql.run("USE lake.shop");
    try {
      sql.assertRows("SELECT lessened(0), m FROM TABLE(counted(0))", "[[-10, 10]]");
    } finally {
      sql.run("USE lake.home");
    }
    sql.assertRows("SELECT lessened(0), m FROM TABLE(counted(0))", "[[-1, 1]]");
  }

  @OnBothEngines
  void eachEnginesOwnSpellingStillRuns(Session sql) {
    defineFunctions(sql);
    sql.assertRows(
        sql.choose(
            "SELECT udf.shop.lessened(0), m FROM TABLE(udf.shop.counted(0))",
            "SELECT lake.shop.lessened(0), m FROM lake.shop.counted(0)"),
        "[[-10, 10]]");
  }

  @OnBothEngines
  void aBodyAndAViewTakeTheSameSpellings(Session sql) {
    defineFunctions(sql);
    sql.define("shop.spelled() table<n:int>")
        .is(
            "SELECT lake.home.lessened(a.m) + lessened(b.m) FROM TABLE(lake.home.counted(0)) a, TABLE(counted(100)) b");
    String view = sql.own("spelled");
    sql.run(
        "CREATE VIEW %s AS SELECT lake.shop.lessened(n) AS n FROM TABLE(lake.shop.spelled())"
            .formatted(view));
    sql.assertRows("SELECT * FROM " + view, "[[90]]");
  }

  @OnBothEngines
  void aBuiltInWinsOverAFunctionOfTheCurrentSchema(Session sql) {
    sql.define("home.sign(n:int) int").is("77");
    sql.assertRows("SELECT sign(0) = 0, home.sign(0)", "[[true, 77]]");
  }

  @OnBothEngines
  void aMissingFunctionIsNamed(Session sql) {
    sql.assertFails("SELECT lake.shop.not_there(1)", "not_there");
    sql.assertFails("SELECT not_there(1)", "not_there");
    sql.assertFails("SELECT * FROM TABLE(lake.shop.not_there(1))", "not_there");
    sql.assertFails("SELECT lake.no_such_schema.lessened(1)", "lessened");
  }

  @OnBothEngines
  void aStringThatLooksLikeACallStaysText(Session sql) {
    defineFunctions(sql);
    sql.assertRows(
        "SELECT 'FROM TABLE(shop.counted(1))' FROM TABLE(shop.counted(1))",
        "[[FROM TABLE(shop.counted(1))]]");
  }
}
