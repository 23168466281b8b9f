package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;

/**
 * What an engine runs written out it runs as a call, and what it refuses written out it refuses by
 * the function's name. A position holds its calls as {@code @<argument>}, and a body its parameter
 * as {@code %1$s}.
 */
class WrittenOutIT {
  private static final Pattern CALL = Pattern.compile("@<(.*?)>");
  private static final String PROBES = "lake.shop.probes p";

  private static final List<String> SCALAR_POSITIONS =
      List.of(
          "SELECT id, @<p.k>, @<p.k>, @<p.v> FROM $",
          "SELECT id FROM $ WHERE @<p.k> > 1 OR @<p.v> = 0",
          "SELECT id, CASE WHEN v > 1 THEN @<p.k> ELSE -1 END FROM $",
          "SELECT DISTINCT @<p.k + 1> FROM $",
          "SELECT id FROM $ ORDER BY @<p.k>, id LIMIT 3",
          "SELECT v, sum(@<p.k>), count(*) FILTER (WHERE @<p.k> > 0) FROM $ GROUP BY v",
          "SELECT k, @<p.k> FROM $ GROUP BY k",
          "SELECT k FROM $ GROUP BY k HAVING @<p.k> > 0",
          "SELECT k, @<p.k> FROM $ GROUP BY ROLLUP (k)",
          "SELECT @<p.k>, count(*) FROM $ GROUP BY 1",
          "SELECT id, sum(@<p.v>) OVER (PARTITION BY @<p.k>) FROM $",
          "SELECT p.id, i.id FROM $ JOIN lake.shop.items i ON @<p.k> = i.id",
          "SELECT p.id, i.id FROM $ JOIN lake.shop.items i ON @<p.k + i.id> = 1",
          "SELECT p.id, i.id FROM $ LEFT JOIN lake.shop.items i ON @<p.k> = i.id",
          "SELECT p.id, i.id FROM $ LEFT JOIN lake.shop.items i ON p.id = @<i.id>",
          "SELECT p.id, i.id FROM $ LEFT JOIN lake.shop.items i ON @<p.k + i.id> = 1",
          "SELECT p.id, i.id FROM $ FULL JOIN lake.shop.items i ON @<2> + p.id = i.id",
          "SELECT p.id, @<i.id> FROM $ LEFT JOIN lake.shop.items i ON p.k = i.id",
          "SELECT id, (SELECT max(@<i.id>) FROM lake.shop.items i WHERE i.id = p.k) FROM $",
          "SELECT id FROM $ WHERE EXISTS (SELECT 1 FROM lake.shop.items i WHERE i.id = @<p.k>)",
          "SELECT id FROM $ WHERE @<p.k> IN (SELECT @<i.id> FROM lake.shop.items i)",
          "SELECT id, @<(SELECT min(id) FROM lake.shop.items)> FROM $",
          "SELECT id, transform(ARRAY{1, 2}, e -> @<e>) FROM $",
          "SELECT id, transform(ARRAY{1, 2}, e -> e + @<p.k>) FROM $",
          "SELECT * FROM (VALUES (@<1>), (@<2>)) AS t(n)",
          "WITH w AS (SELECT id, @<p.k> AS n FROM $) SELECT a.id, b.n FROM w a JOIN w b ON a.n = b.id");

  private static final List<String> SCALAR_BODIES =
      List.of(
          "SELECT v FROM lake.shop.facts WHERE k = %1$s AND v > 1",
          "SELECT v FROM lake.shop.facts WHERE k = %1$s ORDER BY v NULLS LAST LIMIT 1",
          "SELECT v FROM lake.shop.facts WHERE k <= %1$s ORDER BY v DESC NULLS LAST LIMIT 1",
          "SELECT v * %1$s FROM lake.shop.facts WHERE k = 2",
          "SELECT count(*) + %1$s FROM lake.shop.facts",
          "SELECT sum(v * %1$s) FROM lake.shop.facts",
          "SELECT count(DISTINCT v) FROM lake.shop.facts WHERE k <> %1$s",
          "SELECT count(*) FROM lake.shop.facts WHERE k = %1$s GROUP BY k",
          "SELECT count(*) FROM lake.shop.facts WHERE k = %1$s HAVING count(*) < 2",
          "SELECT count(*) FROM lake.shop.facts f JOIN lake.shop.items i ON f.k = i.id AND f.v = %1$s",
          "SELECT count(i.id) FROM lake.shop.facts f LEFT JOIN lake.shop.items i ON f.k = i.id AND f.v = %1$s",
          "SELECT count(*) FROM lake.shop.facts WHERE v IN (SELECT i.id FROM lake.shop.items i WHERE i.id > %1$s)",
          "SELECT count(*) FROM (SELECT v FROM lake.shop.facts WHERE k = %1$s UNION SELECT 7) u",
          "SELECT max(r) FROM (SELECT rank() OVER (ORDER BY v) AS r FROM lake.shop.facts WHERE k = %1$s) w",
          "SELECT max(x) FROM (VALUES (%1$s), (2)) AS t(x)",
          "WITH w AS (SELECT %1$s AS x) SELECT x + x FROM w",
          "CASE WHEN %1$s NOT IN (SELECT v FROM lake.shop.facts WHERE k = 1) THEN 1 ELSE 0 END",
          "CASE WHEN 2 IN (SELECT v FROM lake.shop.facts WHERE k = %1$s) THEN 1 ELSE 0 END");

  private static final List<String> TABLE_POSITIONS =
      List.of(
          "SELECT id, r FROM $ CROSS JOIN LATERAL (SELECT * FROM @<p.k> u) t",
          "SELECT id, r FROM $ JOIN LATERAL (SELECT * FROM @<p.k> u) t ON r > p.v",
          "SELECT id, r FROM $ LEFT JOIN LATERAL (SELECT * FROM @<p.k> u) t ON r > p.v",
          "SELECT id, r FROM $ FULL JOIN LATERAL (SELECT * FROM @<p.k> u) t ON true",
          "SELECT id, a.r, b.r FROM $, LATERAL (SELECT * FROM @<p.k> u) a, LATERAL (SELECT * FROM @<a.r> u) b",
          "SELECT p.id, r FROM $ LEFT JOIN lake.shop.items i ON p.v = i.id, LATERAL (SELECT * FROM @<p.k * i.id> u) t",
          "SELECT id, r FROM $, LATERAL (SELECT r FROM @<p.k> u ORDER BY r NULLS LAST LIMIT 1) t",
          "SELECT id FROM $ WHERE NOT EXISTS (SELECT 1 FROM @<p.k> u)",
          "SELECT id FROM $ WHERE v IN (SELECT r FROM @<p.k> u)",
          "SELECT k, (SELECT count(*) FROM @<p.k> u) FROM $ GROUP BY k",
          "SELECT id, (SELECT count(*) FROM lake.shop.items i JOIN @<p.k> u ON i.id = r) FROM $",
          "SELECT id, (SELECT count(*) FROM lake.shop.items i WHERE i.id IN (SELECT r FROM @<p.k> u)) FROM $",
          "SELECT id, r FROM $ JOIN @<(SELECT min(id) FROM lake.shop.items)> u ON r = p.v");

  private static final List<String> TABLE_BODIES =
      List.of(
          "SELECT %1$s AS r",
          "SELECT %1$s AS r WHERE %1$s > 1",
          "SELECT %1$s AS r UNION ALL SELECT %1$s + 1",
          "SELECT x AS r FROM (VALUES (%1$s), (0)) AS t(x)",
          "SELECT v + %1$s AS r FROM lake.shop.facts",
          "SELECT v AS r FROM lake.shop.facts WHERE k = %1$s ORDER BY v NULLS LAST LIMIT 2",
          "SELECT v AS r FROM lake.shop.facts WHERE k < %1$s ORDER BY v NULLS LAST LIMIT 2",
          "SELECT max(v) + %1$s AS r FROM lake.shop.facts",
          "SELECT max(v) AS r FROM lake.shop.facts GROUP BY k HAVING k = %1$s",
          "SELECT v AS r FROM lake.shop.facts WHERE k = %1$s EXCEPT SELECT 1",
          "SELECT max(v) OVER () AS r FROM lake.shop.facts WHERE k = %1$s",
          "SELECT i.id AS r FROM lake.shop.facts f LEFT JOIN lake.shop.items i ON f.k = i.id AND f.v = %1$s",
          "SELECT (SELECT max(v) FROM lake.shop.facts WHERE k = %1$s) AS r",
          "WITH w AS (SELECT v FROM lake.shop.facts WHERE k = %1$s) SELECT a.v AS r FROM w a JOIN w b ON a.v = b.v");

  private final SoftAssertions softly = new SoftAssertions();
  private int compared;
  private int answered;

  @OnBothEngines
  @SideBySide
  @Tag("slow")
  void aLookupInEachPosition(Session sql) {
    String body = "SELECT count(*) FROM lake.shop.facts WHERE k = %1$s";
    sql.define("shapes.matches(n:int) long").is(body.formatted("n"));
    SCALAR_POSITIONS.forEach(
        position -> compare(sql, position, "matches", "lake.shapes.matches(%s)", body));
    assertAll();
  }

  @OnBothEngines
  @SideBySide
  void eachShapeOfLookup(Session sql) {
    for (int i = 0; i < SCALAR_BODIES.size(); i++) {
      sql.define("shapes.scalar%d(n:int) long".formatted(i))
          .is(SCALAR_BODIES.get(i).formatted("n"));
      compare(
          sql,
          "SELECT id, @<p.k> FROM $",
          "scalar" + i,
          "lake.shapes.scalar" + i + "(%s)",
          SCALAR_BODIES.get(i));
    }
    assertAll();
  }

  @OnBothEngines
  @SideBySide
  @Tag("slow")
  void aTableFunctionOfAColumnInEachPosition(Session sql) {
    String body = "SELECT v AS r FROM lake.shop.facts WHERE k = %1$s";
    sql.define("shapes.matching(n:int) table<r:int>").is(body.formatted("n"));
    // Here an engine can only refuse the caller's own join or subquery, so no name is due.
    TABLE_POSITIONS.forEach(
        position -> compare(sql, position, "", "TABLE(lake.shapes.matching(%s))", body));
    assertAll();
  }

  @OnBothEngines
  @SideBySide
  void eachShapeOfTableFunction(Session sql) {
    for (int i = 0; i < TABLE_BODIES.size(); i++) {
      sql.define("shapes.table%d(n:int) table<r:long>".formatted(i))
          .is(TABLE_BODIES.get(i).formatted("n"));
      compare(
          sql,
          TABLE_POSITIONS.getFirst(),
          "table" + i,
          "TABLE(lake.shapes.table" + i + "(%s))",
          TABLE_BODIES.get(i));
    }
    assertAll();
  }

  private void compare(Session sql, String position, String function, String call, String body) {
    String called = fill(position, call::formatted);
    String writtenOut =
        fill(position, argument -> "(" + body.formatted("(" + argument + ")") + ")");
    compared++;
    softly.check(
        () -> sql.assertAsWrittenOut(function, called, writtenOut).ifPresent(unused -> answered++));
  }

  private static String fill(String position, UnaryOperator<String> call) {
    return CALL.matcher(position.replace("$", PROBES))
        .replaceAll(match -> Matcher.quoteReplacement(call.apply(match.group(1))));
  }

  /** A slip in this file could get both forms of every query refused, and so prove nothing. */
  private void assertAll() {
    softly.assertAll();
    assertThat(answered).as("calls that gave rows").isGreaterThan(compared / 4);
  }
}
