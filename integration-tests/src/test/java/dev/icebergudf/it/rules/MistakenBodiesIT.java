package dev.icebergudf.it.rules;

import java.util.List;

/** A call is refused, with the cure, where its body cannot be what its author meant. */
class MistakenBodiesIT {
  @OnBothEngines
  void columnsWithTheDeclaredNamesInAnotherOrderAreRefused(Session sql) {
    sql.define("shop.crossed() table<id:int,stock:int>").is("SELECT stock, id FROM items");
    sql.define("shop.crossed_star() table<v:int,k:int>").is("SELECT * FROM facts");
    sql.define("shop.own_parent() table<id:int,parent:int>")
        .is("SELECT id, id FROM items WHERE id = 1");

    sql.assertFails("SELECT * FROM TABLE(lake.shop.crossed())", "crossed", "(stock, id)", "order");
    sql.assertFails("SELECT * FROM TABLE(lake.shop.crossed_star())", "crossed_star", "order");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.own_parent())", "[[1, 1]]");
  }

  @OnBothEngines
  void aParameterThatAColumnHidesEverywhereIsRefused(Session sql) {
    sql.define("shop.hidden_rows(id:int) table<name:string>")
        .is("SELECT i.name FROM items i WHERE i.id = id");
    sql.define("shop.hidden_count(ID:int) long").is("SELECT count(*) FROM items WHERE id = id");

    for (String argument : List.of("1", "s.n")) {
      sql.assertFails(
          "SELECT * FROM lake.shop.sales s, LATERAL (SELECT * FROM TABLE(lake.shop.hidden_rows(%s))) t"
              .formatted(argument),
          "hidden_rows.id");
      sql.assertFails(
          "SELECT lake.shop.hidden_count(%s) FROM lake.shop.sales s".formatted(argument),
          "hidden_count.id");
    }
  }

  @OnBothEngines
  void aParameterThatIsReachedOnceOrNeverNamedIsNotHidden(Session sql) {
    sql.define("shop.reached_outside(id:int) int").is("id + (SELECT max(id) FROM items)");
    sql.define("shop.reached_by_name(id:int) long")
        .is("SELECT count(id) FROM items WHERE id > reached_by_name.id");
    sql.define("shop.never_named(id:int) int").is("SELECT max(i.id) FROM items i");
    sql.define("shop.ignores(n:int) int").is("7");
    sql.define("shop.passed_on(id:int) int")
        .is("ignores(passed_on.id) + (SELECT max(id) FROM items)");

    for (String argument : List.of("1", "id")) {
      sql.assertRows(
          """
          SELECT lake.shop.reached_outside(%1$s), lake.shop.reached_by_name(%1$s),
            lake.shop.never_named(%1$s), lake.shop.passed_on(%1$s)
          FROM lake.shop.items WHERE id = 1"""
              .formatted(argument),
          "[[5, 3, 4, 11]]");
    }
  }

  @OnBothEngines
  void aBodyCannotAskForItsCallersSchemaButMayBeToldIt(Session sql) {
    sql.assumeTables();
    String schema = sql.choose("current_schema", "current_schema()");
    sql.define("shop.asks() string").is("SELECT max(name || %s) FROM items".formatted(schema));
    sql.define("shop.told(s:string) table<s:string>").is("SELECT s");

    sql.assertFails("SELECT lake.shop.asks()", "asks", "pass the value as an argument");
    sql.assertRows("SELECT * FROM TABLE(lake.shop.told(%s))".formatted(schema), "[[home]]");
  }
}
