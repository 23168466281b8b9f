package dev.icebergudf.it.rules;

/** A library whose calls double at each level is refused by name, and a small one still runs. */
class ExpansionIT {
  private static final int LONGEST_MESSAGE = 1000;

  @OnBothEngines
  void tableFunctionsThatDouble(Session sql) {
    sql.define("budget.t0(x:int) table<v:int>").is("SELECT x AS v");
    for (int n = 1; n <= 20; n++) {
      sql.define("budget.t%d(x:int) table<v:int>".formatted(n))
          .is(
              "SELECT v FROM TABLE(t%1$d(x)) UNION ALL SELECT v FROM TABLE(t%1$d(x + 1))"
                  .formatted(n - 1));
    }
    assertRefused(sql, "SELECT count(*) FROM TABLE(lake.budget.t20(1))", "t20");
    sql.assertRows("SELECT count(*), sum(v) FROM TABLE(lake.budget.t4(1))", "[[16, 48]]");
  }

  @OnBothEngines
  void scalarsThatDoubleSideBySide(Session sql) {
    defineScalars(sql, "wide", 31, "x", "wide%1$d(x) + wide%1$d(x + 1)");
    assertRefused(sql, "SELECT lake.budget.wide31(1)", "wide31");
    assertRefused(sql, "SELECT lake.budget.wide31(id) FROM lake.shop.items", "wide31");
    sql.assertRows("SELECT lake.budget.wide4(id) FROM lake.shop.items WHERE id = 1", "[[48]]");
  }

  @OnBothEngines
  void scalarsThatDoubleOneInsideTheOther(Session sql) {
    defineScalars(sql, "deep", 17, "x + 1", "deep%1$d(deep%1$d(x))");
    assertRefused(sql, "SELECT lake.budget.deep17(id) FROM lake.shop.items", "deep17");
    sql.assertRows("SELECT lake.budget.deep4(id) FROM lake.shop.items WHERE id = 1", "[[17]]");
  }

  @OnBothEngines
  void lookupsThatDouble(Session sql) {
    defineScalars(
        sql,
        "find",
        20,
        "SELECT count(*) FROM shop.items WHERE id = x",
        "find%1$d(x) + find%1$d(x + 1)");
    assertRefused(sql, "SELECT lake.budget.find20(id) FROM lake.shop.items", "find20");
    sql.assertRows("SELECT lake.budget.find2(id) FROM lake.shop.items WHERE id = 3", "[[3]]");
  }

  /** Each level's body is a format string that takes the number of the level below. */
  private static void defineScalars(
      Session sql, String name, int levels, String lowest, String body) {
    for (int n = 0; n <= levels; n++) {
      sql.define("budget.%s%d(x:long) long".formatted(name, n))
          .is(n == 0 ? lowest : body.formatted(n - 1));
    }
  }

  private static void assertRefused(Session sql, String query, String function) {
    sql.assertFails(query, function).hasSizeLessThan(LONGEST_MESSAGE);
  }
}
