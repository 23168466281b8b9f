package dev.icebergudf.it.rules;

import java.util.List;

/**
 * The kinds of body that {@link QueryFunctions} fills in. In a template, {@code $events} is the
 * table that it reads, {@code $p} is the key, and {@code $match} is a condition between the two.
 * What stands in brackets is a table function's second column, which a scalar leaves out.
 *
 * <p>Each template has one right answer: a LIMIT either follows the unique column {@code seq}, or
 * picks among rows that are alike.
 */
enum BodyKind {
  NEWEST_ROW(
      Shape.ONE_ROW,
      true,
      "SELECT v AS r[, seq AS s] FROM $events WHERE $match ORDER BY seq DESC LIMIT 1",
      "SELECT seq AS r[, v AS s] FROM $events WHERE $match ORDER BY v DESC NULLS LAST, seq LIMIT 1",
      "SELECT coalesce(v, -1) + seq AS r[, k AS s] FROM $events WHERE $match ORDER BY -seq LIMIT 1"),
  TOP_N(
      Shape.ROWS,
      true,
      "SELECT v AS r, seq AS s FROM $events WHERE $match ORDER BY seq DESC LIMIT 2",
      "SELECT v AS r, k AS s FROM $events WHERE $match ORDER BY seq LIMIT 3",
      "SELECT v AS r, seq AS s FROM $events WHERE $match ORDER BY seq DESC LIMIT n"),
  BARE_LIMIT(
      Shape.ROWS,
      false,
      "SELECT 1 AS r, 2 AS s FROM $events WHERE $match LIMIT 1",
      "SELECT 1 AS r, 2 AS s FROM $events WHERE $match LIMIT 2",
      "SELECT $p AS r, 2 AS s FROM $events WHERE $match LIMIT 2",
      "SELECT r, s FROM (SELECT v AS r, seq AS s, k, v, seq FROM $events ORDER BY seq LIMIT 6) e WHERE $match"),
  OFFSET(
      Shape.ONE_ROW,
      false,
      "SELECT seq AS r[, v AS s] FROM $events WHERE $match ORDER BY seq DESC OFFSET 1 LIMIT 1",
      "SELECT count(*) AS r[, sum(seq) AS s] FROM (SELECT seq FROM $events WHERE $match ORDER BY seq OFFSET 1) o"),
  DISTINCT(
      Shape.ROWS,
      false,
      "SELECT DISTINCT v AS r, k AS s FROM $events WHERE $match",
      "SELECT DISTINCT v AS r, 0 AS s FROM $events WHERE $match",
      "SELECT DISTINCT v AS r, 0 AS s FROM $events WHERE $match ORDER BY r DESC NULLS LAST LIMIT 2"),
  AGGREGATE(
      Shape.ONE_ROW,
      true,
      "SELECT count(*) AS r[, max(v) AS s] FROM $events WHERE $match",
      "SELECT max(v) AS r[, count(v) AS s] FROM $events WHERE $match",
      "SELECT coalesce(sum(v), -1) AS r[, min(seq) AS s] FROM $events WHERE $match",
      "SELECT count(DISTINCT v) + 1 AS r[, sum(seq) AS s] FROM $events WHERE $match",
      "SELECT max_by(v, seq) AS r[, count(*) AS s] FROM $events WHERE $match"),
  GROUPS(
      Shape.ROWS,
      false,
      "SELECT count(*) AS r, max(v) AS s FROM $events WHERE $match GROUP BY k",
      "SELECT v AS r, count(*) AS s FROM $events WHERE $match GROUP BY v",
      "SELECT v AS r, sum(seq) AS s FROM $events WHERE $match GROUP BY v ORDER BY s DESC, r LIMIT 1",
      "SELECT v AS r, count(*) AS s FROM $events WHERE $match GROUP BY ROLLUP (v)"),
  HAVING(
      Shape.ROWS,
      false,
      "SELECT count(*) AS r, max(v) AS s FROM $events WHERE $match HAVING count(*) < 2",
      "SELECT v AS r, count(*) AS s FROM $events WHERE $match GROUP BY v HAVING count(*) > 1",
      "SELECT k AS r, count(*) AS s FROM $events GROUP BY k HAVING count(*) > $p",
      "SELECT max(v) AS r, count(*) AS s FROM $events GROUP BY k HAVING k = $p",
      "SELECT 1 AS r, 2 AS s FROM $events WHERE $match HAVING 1 = 1"),
  IN(
      Shape.CONDITION,
      true,
      "$p IN (SELECT v FROM $events WHERE v > 1)",
      "$p IN (SELECT k FROM $events)",
      "$p NOT IN (SELECT k FROM $events WHERE k < 3)",
      "$p NOT IN (SELECT k FROM $events)",
      "$p IN (SELECT k FROM $events WHERE seq > 100)",
      "($p IN (SELECT k FROM $events)) IS NULL"),
  CORRELATED_IN(
      Shape.CONDITION,
      false,
      "2 IN (SELECT v FROM $events WHERE $match)",
      "$p IN (SELECT v FROM $events WHERE $match)",
      "1 NOT IN (SELECT v FROM $events WHERE $match)",
      "3 IN (SELECT v FROM $events WHERE $match ORDER BY seq DESC LIMIT 1)"),
  EXISTS(
      Shape.CONDITION,
      true,
      "EXISTS (SELECT 1 FROM $events WHERE $match)",
      "NOT EXISTS (SELECT * FROM $events WHERE $match AND v > 2)",
      "EXISTS (SELECT 1 FROM $events WHERE $match LIMIT 1)"),
  EXISTS_OF_A_QUERY(
      Shape.CONDITION,
      false,
      "EXISTS (SELECT max(v) FROM $events WHERE $match)",
      "EXISTS (SELECT v FROM $events WHERE $match GROUP BY v HAVING count(*) > 1)",
      "EXISTS (SELECT seq FROM $events WHERE $match ORDER BY seq OFFSET 1 LIMIT 1)",
      "EXISTS (SELECT 1 FROM (SELECT v FROM $events WHERE $match ORDER BY seq DESC LIMIT 1) e WHERE v = 3)"),
  WINDOW(
      Shape.ROWS,
      false,
      "SELECT r, s FROM (SELECT v AS r, row_number() OVER (ORDER BY seq DESC) AS s FROM $events WHERE $match) w WHERE s = 1",
      "SELECT v AS r, sum(seq) OVER (ORDER BY seq) AS s FROM $events WHERE $match",
      "SELECT v AS r, count(*) OVER (PARTITION BY v) AS s FROM $events WHERE $match",
      "SELECT v AS r, s FROM (SELECT k, v, seq, rank() OVER (ORDER BY seq) AS s FROM $events) w WHERE $match"),
  SET_OPERATION(
      Shape.ROWS,
      false,
      "SELECT v AS r, seq AS s FROM $events WHERE $match UNION ALL SELECT $p, 0",
      "SELECT v AS r, 0 AS s FROM $events WHERE $match UNION SELECT 2, 0",
      "SELECT v AS r, 0 AS s FROM $events WHERE $match EXCEPT SELECT 2, 0",
      "SELECT k AS r, 0 AS s FROM $events INTERSECT SELECT v, 0 FROM $events WHERE $match",
      "SELECT v AS r, 0 AS s FROM $events WHERE $match UNION SELECT 2, 0 INTERSECT SELECT 2, 0"),
  JOIN(
      Shape.ROWS,
      false,
      "SELECT v AS r, stock AS s FROM $events JOIN lake.shop.items ON v = id WHERE $match",
      "SELECT id AS r, seq AS s FROM lake.shop.items LEFT JOIN $events ON v = id AND $match",
      "SELECT id AS r, seq AS s FROM lake.shop.items FULL JOIN (SELECT * FROM $events WHERE $match) e ON v = id",
      "SELECT v AS r, stock AS s FROM $events JOIN lake.shop.items ON v = id WHERE $match ORDER BY seq DESC LIMIT 1",
      "SELECT id AS r, stock AS s FROM lake.shop.items WHERE id IN (SELECT v FROM $events WHERE $match)"),
  CTE(
      Shape.ONE_ROW,
      false,
      "WITH w AS (SELECT * FROM $events WHERE $match) SELECT count(*) AS r[, max(v) AS s] FROM w",
      "WITH w AS (SELECT * FROM $events) SELECT v AS r[, seq AS s] FROM w WHERE $match ORDER BY seq DESC LIMIT 1",
      "WITH w AS (SELECT * FROM $events WHERE $match) SELECT count(*) AS r[, max(b.seq) AS s] FROM w a JOIN w b ON a.v = b.v"),
  FILTER(Shape.ROWS, true, "SELECT v AS r, seq AS s FROM $events WHERE $match"),
  PARAMETER_SELECTED(
      Shape.ONE_ROW,
      false,
      "SELECT v + $p AS r[, $p AS s] FROM $events WHERE $match ORDER BY seq DESC LIMIT 1",
      "SELECT count(*) + $p AS r[, max(v) AS s] FROM $events WHERE $match",
      "SELECT sum(v * $p) AS r[, count(*) AS s] FROM $events",
      "SELECT coalesce($p, 7) AS r[, v AS s] FROM $events WHERE seq = 1",
      "SELECT seq AS r[, v AS s] FROM $events ORDER BY abs(v - $p) NULLS LAST, seq LIMIT 1",
      "SELECT (SELECT max(v) FROM $events WHERE $match) AS r[, $p AS s]"),
  SEVERAL_SUBQUERIES(
      Shape.NUMBER,
      true,
      "coalesce((SELECT v FROM $events WHERE $match ORDER BY seq DESC LIMIT 1), $p, -1)",
      "(SELECT count(*) FROM $events WHERE $match) + (SELECT max(seq) FROM $events WHERE $match)",
      "CASE WHEN $p IS NULL THEN 0 WHEN $p < 1 THEN -1 ELSE (SELECT max(v) FROM $events WHERE $match) END",
      "CASE WHEN $p IN (SELECT k FROM $events) THEN 1 WHEN NOT $p IN (SELECT k FROM $events) THEN 2 ELSE 3 END"),
  CALLS_SCALARS(
      Shape.NUMBER,
      true,
      "newest($p) + 1",
      "queries.newest($p)",
      "coalesce(newest(newest($p)), largest(CAST($p AS int)))"),
  CALLS_IN_A_QUERY(
      Shape.ROWS,
      false,
      "SELECT r, s FROM TABLE(matching($p)) m WHERE s > 1",
      "SELECT r, s FROM TABLE(matching($p)) m ORDER BY s DESC LIMIT 1",
      "SELECT count(*) AS r, max(s) AS s FROM TABLE(matching(newest($p))) m",
      "SELECT newest(v) AS r, seq AS s FROM $events WHERE $match"),
  NO_TABLE(
      Shape.ROWS,
      false,
      "SELECT $p AS r, 1 AS s",
      "SELECT 1 AS r, 2 AS s WHERE $p > 1",
      "SELECT x AS r, 0 AS s FROM (VALUES ($p), (2)) AS t(x)",
      "SELECT x AS r, q AS s FROM UNNEST(ARRAY{$p, 2}) AS t(x)"),
  EXPRESSION(Shape.NUMBER, true, "$p + 1", "coalesce($p * $p, q, 7)"),
  VERY_LARGE(
      Shape.NUMBER,
      true,
      "wide($p) + wide($p + 1) + wide($p + 2) + wide($p + 3)",
      "wide($p) + wide($p + 1) + wide($p + 2) + (SELECT wide(count(*)) FROM $events WHERE $match)");

  enum Shape {
    /** A boolean expression. */
    CONDITION,
    /** A numeric expression. */
    NUMBER,
    /** A query of one row at most, which serves a scalar or a table function. */
    ONE_ROW,
    /** A query of any number of rows, which a scalar must aggregate. */
    ROWS
  }

  private final Shape shape;
  private final boolean common;

  @SuppressWarnings("ImmutableEnumChecker") // List.of gives a list that cannot change.
  private final List<String> templates;

  BodyKind(Shape shape, boolean common, String... templates) {
    this.shape = shape;
    this.common = common;
    this.templates = List.of(templates);
  }

  Shape shape() {
    return shape;
  }

  /** Whether such a body is common, given that its condition is an equality. */
  boolean isCommon() {
    return common;
  }

  List<String> templates() {
    return templates;
  }
}
