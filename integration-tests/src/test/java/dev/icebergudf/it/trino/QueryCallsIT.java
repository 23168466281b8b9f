package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls whose bodies hold queries, in the places and shapes that are particular to Trino. */
@ExtendWith(Cluster.Shared.class)
class QueryCallsIT {
  private final CatalogServer functions;
  private final Client admin;

  QueryCallsIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("zoo.total(p:int) long").is("SELECT sum(kilos) FROM animals WHERE pen = p");
    functions.define("zoo.share(n:int) long").is("(SELECT count(*) FROM animals) / n");
    functions
        .define("zoo.latest(p:int) string")
        .is("SELECT name FROM animals WHERE pen <= p ORDER BY pen DESC, name LIMIT 1");
    functions
        .define("zoo.heaviest(p:int) table<name:string,p:int>")
        .is("SELECT name, p FROM animals WHERE pen <= p ORDER BY kilos DESC LIMIT 1");
    functions
        .define("zoo.in_pen(p:int) table<mate:string>")
        .is("SELECT name FROM animals WHERE pen = p");
    functions
        .define("zoo.joined(p:int) table<n:long>")
        .is("SELECT count(b.pen) FROM animals a LEFT JOIN animals b ON b.pen = a.pen + p");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT total(pen) FROM animals GROUP BY total(pen) ORDER BY 1                         | [35], [480], [null]
          SELECT total(max(pen)) FROM animals GROUP BY keeper HAVING total(min(pen)) > 35 ORDER BY 1 | [35], [480]
          SELECT total(CAST(rank() OVER (ORDER BY name) AS int)) FROM animals ORDER BY name     | [480], [35], [null], [null]
          SELECT n FROM animals, UNNEST(ARRAY[total(pen)]) t(n) WHERE pen = 2                   | [35]
          SELECT b.name FROM animals a LEFT JOIN animals b ON total(a.pen) = b.kilos + 80 OR total(b.pen) = a.kilos ORDER BY a.name | [emu], [yak], [null], [yak]
          SELECT count(*) FROM animals a JOIN animals b ON total(a.pen + b.pen) = 35            | [4]
          WITH t AS (SELECT total(pen) AS n FROM animals) SELECT sum(a.n + b.n) FROM t a, t b   | [5970]
          SELECT m FROM animals MATCH_RECOGNIZE (MEASURES total(2) AS m PATTERN (A) DEFINE A AS kilos > 3 * total(2)) | [35]
          SELECT IF(pen > 1, share(pen - 1)), try(share(pen - 1)), IF(pen = 9, share(1 / 0)) FROM animals WHERE pen < 3 AND kilos < 99 ORDER BY name | [4, 4, null], [null, null, null]
          SELECT latest((SELECT max(pen) FROM animals))                                         | [newt]
          SELECT * FROM TABLE(heaviest((SELECT max(pen) FROM animals))), TABLE(joined((SELECT 1))) | [yak, 3, 3]
          SELECT mate FROM animals a JOIN TABLE(in_pen(pen)) ON mate > name AND total(pen) > (SELECT 1) | [yak]
          SELECT count(*) FROM animals a, LATERAL (SELECT * FROM TABLE(in_pen(pen + CAST(random(1) AS int)))) | [6]
          SELECT count(*) FROM animals a, LATERAL (SELECT * FROM TABLE(in_pen((SELECT max(pen) FROM animals WHERE keeper = a.keeper)))) | [5]
          SELECT count(*) FROM animals a(pen, mate, k, w) FULL JOIN TABLE(in_pen(1)) USING (mate) | [4]
          """)
  void aCallRunsWhereASubqueryDoes(String sql, String rows) {
    assertThat(admin.run(sql)).hasToString("[" + rows + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT transform(ARRAY[1], x -> total(x))                                  | total    | lambda
          VALUES total(1)                                                            | total    | no subquery
          WITH FUNCTION g(x int) RETURNS bigint RETURN udf.zoo.total(x) SELECT g(1)  | total    | no subquery
          SELECT 1 FROM animals a LEFT JOIN animals b ON total(a.pen + b.pen) = 35   | total    | one side
          SELECT m FROM animals MATCH_RECOGNIZE (MEASURES total(pen) AS m PATTERN (A) DEFINE A AS true) | total | constants
          SELECT latest(pen) FROM animals                                            | latest   | correlated subquery
          SELECT * FROM animals, TABLE(heaviest(pen))                                | heaviest | correlated subquery
          SELECT * FROM animals, LATERAL (SELECT * FROM TABLE(heaviest(pen)))        | heaviest | correlated subquery
          SELECT keeper IN (SELECT name FROM TABLE(heaviest(pen))) FROM animals      | heaviest | correlated subquery
          SELECT (SELECT max(total(2)) FROM animals WHERE pen = a.pen) FROM animals a | total    | Move the call
          SELECT * FROM animals, TABLE(joined(pen))                                  | joined   | outer join
          """)
  void whatTrinoRefusesWrittenOutIsRefusedByName(String sql, String function, String reason) {
    assertThat(admin.failure(sql))
        .startsWith("NOT_SUPPORTED")
        .contains("udf.zoo." + function + "(p int)", reason);
  }

  /** The rewrites that the docs give. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT kilos FROM animals WHERE pen <= n ORDER BY pen DESC LIMIT 1 | SELECT max_by(kilos, pen) FROM animals WHERE pen <= n | 35
          SELECT kilos * n FROM animals WHERE pen = 2                        | n * (SELECT kilos FROM animals WHERE pen = 2)         | 70
          SELECT array_agg(x)[1] FROM UNNEST(ARRAY[0, n]) t(x) WHERE x > 0   | filter(ARRAY[0, n], x -> x > 0)[1]                    | 2
          """)
  void aShapeThatIsRefusedForAColumnHasARewrite(String refused, String rewritten, String value) {
    String sql = "SELECT shaped(pen) FROM animals WHERE name = 'emu'";
    functions.define("zoo.shaped(n:int) long").is(refused);

    assertThat(admin.row("SELECT shaped(2)")).isEqualTo("[" + value + "]");
    assertThat(admin.failure(sql)).startsWith("NOT_SUPPORTED").contains("udf.zoo.shaped");
    functions.define("zoo.shaped(n:int) long").is(rewritten);
    assertThat(admin.row(sql)).isEqualTo("[" + value + "]");
  }

  @Test
  void aRefusalDeepInsideNamesTheCallInTheQuery() {
    functions.define("zoo.shout(p:int) string").is("upper(latest(p))");

    assertThat(admin.failure("SELECT shout(pen) FROM animals"))
        .contains("Cannot call udf.zoo.shout(p int)", "udf.zoo.latest");
  }

  @Test
  void aCorrelatedSubqueryOfTheCallersOwnIsNotBlamedOnACall() {
    assertThat(
            admin.failure(
                "SELECT total(pen), (SELECT name FROM animals WHERE pen < a.pen ORDER BY 1 LIMIT 1)"
                    + " FROM animals a"))
        .contains("correlated subquery")
        .doesNotContain("total");
  }

  @Test
  void equalCallsReadTheirTableOnce() {
    assertThat(admin.rowsRead("SELECT total(pen), total(pen) + 1 FROM animals"))
        .isEqualTo(admin.rowsRead("SELECT total(pen) FROM animals"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT count(*) FROM animals WHERE kilos >= k           | [emu, 3], [ibex, 2], [newt, null], [yak, 1]
          SELECT coalesce(k, 0)                                   | [emu, 35], [ibex, 80], [newt, null], [yak, 400]
          SELECT x FROM UNNEST(sequence(1, k / 400 + 1)) t(x)     | [emu, 1], [ibex, 1], [newt, null], [yak, 1], [yak, 2]
          SELECT pen FROM animals WHERE pen = 2 OR k IS NULL      | [emu, 2], [ibex, 2], [newt, null], [yak, 2]
          """)
  void aNullColumnGivesNoRowsInEachShapeThatTrinoDecorrelates(String body, String rows) {
    functions.define("zoo.careful(k:int) table<n:long>").strict().is(body);

    for (String right :
        List.of("TABLE(careful(kilos))", "LATERAL (SELECT * FROM TABLE(careful(kilos)))")) {
      assertThat(
              admin.run(
                  "SELECT name, n FROM animals LEFT JOIN " + right + " ON true ORDER BY 1, 2"))
          .hasToString("[" + rows + "]");
      assertThat(admin.run("SELECT name, n FROM animals, " + right + " ORDER BY 1, 2"))
          .hasToString("[" + rows.replace(" [newt, null],", "") + "]");
    }
  }

  @Test
  void aPreparedCallIsDescribedAndRun() {
    Client prepared =
        admin.with(
            session ->
                session.addPreparedStatement("q", "SELECT total(?), mate FROM TABLE(in_pen(?))"));

    assertThat(prepared.run("DESCRIBE INPUT q")).containsExactly("[0, integer]", "[1, integer]");
    assertThat(prepared.row("EXECUTE q USING 1, 2")).isEqualTo("[480, emu]");
  }

  @Test
  void changesOfATableMayLookUp() {
    admin.run("CREATE TABLE weighed AS SELECT pen, total(pen) AS n FROM animals");
    admin.run("UPDATE weighed SET n = n + total(pen + 1) WHERE total(pen) = 480");
    admin.run("DELETE FROM weighed WHERE total(pen) IS NULL");
    admin.run(
        "MERGE INTO weighed w USING (VALUES 2) s(p) ON total(w.pen) = total(s.p) WHEN MATCHED THEN"
            + " UPDATE SET n = total(p - 1)");

    assertThat(admin.run("SELECT n FROM weighed ORDER BY 1"))
        .containsExactly("[480]", "[515]", "[515]");
  }
}
