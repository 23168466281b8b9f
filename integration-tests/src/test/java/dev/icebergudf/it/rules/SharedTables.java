package dev.icebergudf.it.rules;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The tables that all tests read. Functions live in {@code shop}. Callers are in {@code home},
 * whose table is a trap.
 */
final class SharedTables {
  static final String ITEMS =
      """
      SELECT * FROM (VALUES
        (1, 'bolt', 'A', 5), (2, 'nut', 'A', 0), (3, 'gear', 'B', 12), (4, 'cog', NULL, NULL)
      ) AS t(id, name, aisle, stock)""";

  /** Each key has its own number of rows, whose newest, by {@code seq}, is not first or last. */
  static final String EVENTS =
      """
      (VALUES (2, 3, 0), (1, 1, 2), (1, 7, 3), (2, 8, 1), (1, 5, NULL), (3, 6, NULL), (NULL, 9, 2), \
      (1, 2, 2), (2, 4, 3)) AS events(k, seq, v)""";

  /** A lookup of a probe's k among the facts finds no row, one row, several, or duplicates. */
  private static final Map<String, String> QUERIES =
      Map.of(
          "lake.shop.items",
          ITEMS,
          "lake.home.items",
          "SELECT 99 AS id, 'trap' AS name, 'A' AS aisle, 1 AS stock",
          "lake.shop.facts",
          """
          SELECT * FROM (VALUES
            (1, 1), (1, 1), (1, 3), (1, NULL), (2, 2), (3, NULL), (NULL, 2), (NULL, NULL)
          ) AS t(k, v)""",
          "lake.shop.events",
          "SELECT * FROM " + EVENTS,
          "lake.shop.probes",
          """
          SELECT * FROM (VALUES
            (1, 1, 2), (2, 1, 2), (3, 1, NULL), (4, 2, 1), (5, 3, 3), (6, 9, 2), (7, NULL, 2), (8, NULL, NULL)
          ) AS t(id, k, v)""");

  /** It is partitioned by store, which takes each engine's own words. */
  private static final String SALES_IN_TRINO =
      "SELECT CAST(n AS int) AS n, CAST(n % 8 AS int) AS store FROM UNNEST(sequence(0, 399)) AS t(n)";

  private static final Pattern FULL_NAME = Pattern.compile("\\blake\\.\\w+\\.\\w+\\b(?![(.])");
  private static final Pattern NAME_IN_SHOP =
      Pattern.compile("(FROM|JOIN) (?:shop\\.)?(items|facts|sales)\\b(?![(.])");

  private SharedTables() {}

  static void create(Session session) {
    session.run("CREATE SCHEMA lake.shop");
    session.run("CREATE SCHEMA lake.home");
    QUERIES.forEach((name, query) -> session.run("CREATE TABLE " + name + " AS " + query));
    session.run(
        session.choose(
            "CREATE TABLE lake.shop.sales WITH (partitioning = ARRAY['store']) AS "
                + SALES_IN_TRINO,
            """
            CREATE TABLE lake.shop.sales PARTITIONED BY (store) AS
            SELECT CAST(id AS int) AS n, CAST(id % 8 AS int) AS store FROM range(400)"""));
  }

  /** A query's rows as a relation. The join keeps the coordinator from computing them by itself. */
  static String standIn(String query) {
    return "(SELECT t.* FROM TABLE(sequence(1, 1)), (" + query + ") t)";
  }

  /** As {@link #writeOut}, for the body of a function in {@code shop}, where names may be short. */
  static String writeOutInBody(String sql) {
    return writeOut(NAME_IN_SHOP.matcher(sql).replaceAll("$1 lake.shop.$2"));
  }

  /** Puts their rows in place of their full names, for an engine that has no tables. */
  static String writeOut(String sql) {
    return FULL_NAME
        .matcher(sql)
        .replaceAll(
            name -> {
              String query =
                  name.group().equals("lake.shop.sales")
                      ? SALES_IN_TRINO
                      : QUERIES.get(name.group());
              return query == null ? "$0" : Matcher.quoteReplacement(standIn(query));
            });
  }
}
