package dev.icebergudf.it.rules;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Set;

/**
 * A place for calls in a statement. Its SQL reads {@code $callers}, which has the columns {@code
 * id}, {@code k} and {@code v}, and holds each call as a word and a key:
 *
 * <ul>
 *   <li>{@code ANY<c.k>} is a scalar call, and {@code NUMBER<c.k>} is one that gives a number;
 *   <li>{@code TEST<c.k>} is a condition on a scalar call;
 *   <li>{@code ROWS<c.k>} is a call of a table function, with the columns {@code r} and {@code s};
 *   <li>{@code ROW<c.k>} is such a call that gives one row at most.
 * </ul>
 *
 * The same text twice is the same call.
 *
 * @param reference the statement for the {@link Oracle}, which has no lateral joins. There {@code
 *     ROWS<c.k>} has the function's rows for every key, and its column {@code p} is to be compared
 *     with {@code KEY<c.k>}.
 */
record CallSite(
    String name, Use use, boolean common, Set<Dialect> engines, String sql, String reference) {
  private static final Set<Dialect> BOTH = Set.of(Dialect.values());
  private static final String ITEMS = "lake.shop.items i";
  private static final String JOINED =
      "SELECT c.id, u.r, u.s FROM $callers c JOIN ROWS<c.k> u ON u.p = KEY<c.k>";
  private static final String LEFT_JOINED = JOINED.replace("JOIN", "LEFT JOIN");

  enum Use {
    QUERY,
    /** The query is stored as a view, which is then read. */
    VIEW,
    /** The statement changes {@code $target}, a copy of the callers, which is then read. */
    WRITE
  }

  static final List<CallSite> ALL =
      List.of(
          common("select list", "SELECT c.id, ANY<c.k> FROM $callers c"),
          common("several in a select list", "SELECT c.id, ANY<c.k>, ANY<c.v> FROM $callers c"),
          common(
              "CASE",
              "SELECT c.id, CASE WHEN TEST<c.k> THEN NUMBER<c.v> ELSE -1 END FROM $callers c"),
          common(
              "CASE that guards a division",
              "SELECT c.id, CASE WHEN c.k <> 0 THEN ANY<c.k + c.k % c.k> END FROM $callers c"),
          common("WHERE", "SELECT c.id FROM $callers c WHERE TEST<c.k>"),
          common("AND in a filter", "SELECT c.id FROM $callers c WHERE TEST<c.k> AND TEST<c.v>"),
          common(
              "OR in a filter",
              "SELECT c.id FROM $callers c WHERE TEST<c.k> OR NUMBER<c.v> = NUMBER<c.k>"),
          common(
              "filter on a derived column",
              "SELECT id FROM (SELECT c.id, NUMBER<c.k> AS x FROM $callers c) d WHERE x > 0 OR x IS NULL"),
          common("GROUP BY", "SELECT ANY<c.k>, count(*) FROM $callers c GROUP BY 1")
              .meaning("SELECT x, count(*) FROM (SELECT ANY<c.k> AS x FROM $callers c) GROUP BY x"),
          common(
              "aggregate's argument",
              "SELECT c.v, sum(NUMBER<c.k>), count(*) FILTER (WHERE TEST<c.k>) FROM $callers c GROUP BY c.v"),
          common(
                  "beside an aggregate",
                  "SELECT g.k, count(*), ANY<g.k> FROM $callers g GROUP BY g.k")
              .meaning(
                  "SELECT g.*, ANY<g.k> FROM (SELECT k, count(*) AS n FROM $callers GROUP BY k) g"),
          rare("on an aggregate", "SELECT g.k, ANY<max(g.v)> FROM $callers g GROUP BY g.k"),
          common("HAVING", "SELECT g.k FROM $callers g GROUP BY g.k HAVING TEST<g.k>")
              .meaning("SELECT DISTINCT g.k FROM $callers g WHERE TEST<g.k>"),
          common(
                  "several in HAVING",
                  "SELECT g.k FROM $callers g GROUP BY g.k, g.v HAVING TEST<g.k> AND TEST<g.v>")
              .meaning(
                  "SELECT g.k FROM (SELECT DISTINCT k, v FROM $callers) g WHERE TEST<g.k> AND TEST<g.v>"),
          common(
              "ORDER BY", "SELECT c.id FROM $callers c ORDER BY ANY<c.k> NULLS LAST, c.id LIMIT 3"),
          rare(
              "window",
              "SELECT c.id, sum(NUMBER<c.v>) OVER (PARTITION BY ANY<c.k>) FROM $callers c"),
          common(
              "inner join", "SELECT c.id, i.id FROM $callers c JOIN $items ON NUMBER<c.k> = i.id"),
          rare(
              "inner join, on both sides",
              "SELECT c.id, i.id FROM $callers c JOIN $items ON TEST<(c.k + i.id) % 4>"),
          rare(
              "outer join, on the kept side",
              "SELECT c.id, i.id FROM $callers c LEFT JOIN $items ON c.v = i.id AND TEST<c.k>"),
          rare(
              "outer join, on the other side",
              "SELECT c.id, i.id FROM $callers c LEFT JOIN $items ON c.v = NUMBER<i.id - 1>"),
          common(
              "above an outer join",
              "SELECT i.id, c.id, ANY<c.k> FROM $items LEFT JOIN $callers c ON c.v = i.id"),
          rare(
              "scalar subquery",
              "SELECT c.id, (SELECT max(NUMBER<i.id - 1>) FROM $items WHERE i.id = c.k) FROM $callers c"),
          rare(
              "EXISTS subquery",
              "SELECT c.id FROM $callers c WHERE EXISTS (SELECT 1 FROM $items WHERE i.id = NUMBER<c.k>)"),
          rare(
              "IN subquery",
              "SELECT c.id FROM $callers c WHERE NUMBER<c.k> IN (SELECT NUMBER<i.id - 1> FROM $items)"),
          rare(
              "CTE read twice",
              "WITH w AS (SELECT c.id, ANY<c.k> AS x FROM $callers c) SELECT a.id, b.id FROM w a JOIN w b ON a.x = b.x"),
          common("view", "SELECT c.id, ANY<c.k> AS x FROM $callers c").as(Use.VIEW),
          common("INSERT", "INSERT INTO $target SELECT c.id + 10, c.k, NUMBER<c.k> FROM $callers c")
              .as(Use.WRITE),
          common("DELETE", "DELETE FROM $target WHERE TEST<$target.k>").as(Use.WRITE),
          common(
                  "several in DELETE",
                  "DELETE FROM $target WHERE TEST<$target.k> AND TEST<$target.v>")
              .as(Use.WRITE),
          common("UPDATE", "UPDATE $target SET v = NUMBER<$target.k> WHERE TEST<$target.v>")
              .as(Use.WRITE),
          rare(
                  "MERGE's ON",
                  "MERGE INTO $target t USING $items ON t.v = i.id AND TEST<t.k> WHEN MATCHED THEN UPDATE SET k = 9")
              .as(Use.WRITE),
          rare(
                  "MERGE's ON, of the source",
                  "MERGE INTO $target t USING $callers c ON t.id = c.id AND TEST<c.k> WHEN MATCHED THEN DELETE")
              .as(Use.WRITE),
          rare(
                  "MERGE's actions",
                  """
                  MERGE INTO $target t USING $callers c ON t.id = c.id + 3 \
                  WHEN MATCHED AND TEST<c.k> THEN UPDATE SET v = NUMBER<t.k> \
                  WHEN NOT MATCHED THEN INSERT (id, k, v) VALUES (c.id + 10, c.k, NUMBER<c.v>)""")
              .as(Use.WRITE),
          common("CROSS JOIN", "SELECT c.id, u.r, u.s FROM $callers c CROSS JOIN ROWS<c.k> u")
              .meaning(JOINED),
          common(
                  "LATERAL",
                  "SELECT c.id, u.r FROM $callers c, LATERAL (SELECT * FROM ROWS<c.k> t) u")
              .meaning(JOINED.replace(", u.s", "")),
          rare(
                  "LATERAL with a condition",
                  "SELECT c.id, u.r, u.s FROM $callers c JOIN LATERAL (SELECT * FROM ROWS<c.k> t) u ON u.r >= c.v")
              .meaning(JOINED + " AND u.r >= c.v"),
          common(
                  "LEFT JOIN LATERAL",
                  "SELECT c.id, u.r, u.s FROM $callers c LEFT JOIN LATERAL (SELECT * FROM ROWS<c.k> t) u ON true")
              .meaning(LEFT_JOINED),
          rare(
                  "LEFT JOIN with a condition",
                  "SELECT c.id, u.r, u.s FROM $callers c LEFT JOIN ROWS<c.k> u ON u.r >= c.v")
              .meaning(LEFT_JOINED + " AND u.r >= c.v"),
          rare(
                  "two lateral joins",
                  "SELECT c.id, u.r, w.s FROM $callers c CROSS JOIN ROWS<c.k> u CROSS JOIN ROWS<abs(u.r % 4)> w")
              .meaning(
                  JOINED.replace("u.s", "w.s")
                      + " JOIN ROWS<abs(u.r % 4)> w ON w.p = KEY<abs(u.r % 4)>"),
          rare(
                  "count of a table call",
                  "SELECT c.id, (SELECT count(*) FROM ROWS<c.k> u) FROM $callers c")
              .meaning(
                  "SELECT c.id, (SELECT count(*) FROM ROWS<c.k> u WHERE u.p = KEY<c.k>) FROM $callers c"),
          rare(
                  "two columns of a table call",
                  "SELECT c.id, (SELECT max(r), count(s) FROM ROWS<c.k> u)[2] FROM $callers c")
              .meaning(
                  "SELECT c.id, (SELECT count(s) FROM ROWS<c.k> u WHERE u.p = KEY<c.k>) FROM $callers c")
              .onlyIn(Dialect.TRINO),
          rare("the row of a table call", "SELECT c.id, (SELECT r FROM ROW<c.k> u) FROM $callers c")
              .meaning(
                  "SELECT c.id, (SELECT r FROM ROW<c.k> u WHERE u.p = KEY<c.k>) FROM $callers c"),
          rare(
                  "the row of a table call, in two columns",
                  "SELECT c.id, (SELECT r, s FROM ROW<c.k> u)[1] FROM $callers c")
              .meaning(
                  "SELECT c.id, (SELECT r FROM ROW<c.k> u WHERE u.p = KEY<c.k>) FROM $callers c")
              .onlyIn(Dialect.TRINO),
          rare(
                  "EXISTS of a table call",
                  "SELECT c.id FROM $callers c WHERE NOT EXISTS (SELECT 1 FROM ROWS<c.k> u)")
              .meaning(
                  "SELECT c.id FROM $callers c WHERE NOT EXISTS (SELECT 1 FROM ROWS<c.k> u WHERE u.p = KEY<c.k>)"),
          rare(
                  "IN of a table call",
                  "SELECT c.id FROM $callers c WHERE c.v IN (SELECT r FROM ROWS<c.k> u)")
              .meaning(
                  "SELECT c.id FROM $callers c WHERE c.v IN (SELECT r FROM ROWS<c.k> u WHERE u.p = KEY<c.k>)"),
          common(
                  "view of a table call",
                  "SELECT c.id, u.r, u.s FROM $callers c CROSS JOIN ROWS<c.k> u")
              .meaning(JOINED)
              .as(Use.VIEW));

  private static CallSite common(String name, String sql) {
    return of(name, true, sql);
  }

  private static CallSite rare(String name, String sql) {
    return of(name, false, sql);
  }

  private static CallSite of(String name, boolean common, String template) {
    String sql = template.replace("$items", ITEMS);
    return new CallSite(name, Use.QUERY, common, BOTH, sql, sql);
  }

  private CallSite as(Use use) {
    return new CallSite(name, use, common, engines, sql, reference);
  }

  private CallSite meaning(String reference) {
    return new CallSite(name, use, common, engines, sql, reference);
  }

  private CallSite onlyIn(Dialect engine) {
    return new CallSite(name, use, common, Set.of(engine), sql, reference);
  }
}
