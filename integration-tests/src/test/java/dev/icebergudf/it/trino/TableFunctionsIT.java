package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table function's parameter acts as a constant wherever it stands in the body. */
@ExtendWith(Cluster.Shared.class)
class TableFunctionsIT {
  private final CatalogServer functions;
  private final Client admin;

  TableFunctionsIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT n FROM animals GROUP BY 1                                                    | 2
          SELECT count(*) FROM animals GROUP BY n HAVING count(*) > n                         | 4
          SELECT DISTINCT n FROM animals ORDER BY n                                           | 2
          SELECT count(b.pen) FROM animals a LEFT JOIN animals b ON b.pen = a.pen + n         | 2
          SELECT count(*) FROM TABLE(sequence(1, n + 1))                                      | 3
          SELECT count(*) FROM animals TABLESAMPLE BERNOULLI (100) WHERE pen IN (SELECT n)    | 1
          SELECT transform(ARRAY[pen], n -> n + 1)[1] FROM animals WHERE pen = 3 GROUP BY n + 1, n, pen | 4
          SELECT probe.n * 10 + n FROM (VALUES 7) t(n)                                        | 27
          SELECT count(*) OVER (ORDER BY name ROWS n PRECEDING) FROM animals ORDER BY 1 DESC LIMIT 1 | 3
          WITH RECURSIVE r(i) AS (VALUES 1 UNION ALL SELECT i + 1 FROM r WHERE i < n) SELECT sum(i) FROM r | 3
          SELECT m FROM animals MATCH_RECOGNIZE (MEASURES A.pen + n AS m PATTERN (A) DEFINE A AS pen > n) | 5
          """)
  void aParameterStandsAnywhere(String body, int expected) {
    functions.define("zoo.probe(n:int) table<v:long>").is(body);
    assertThat(admin.row("SELECT * FROM TABLE(udf.zoo.probe(2))")).isEqualTo("[" + expected + "]");
  }

  @Test
  void aVolatileArgumentIsEvaluatedOnce() {
    functions
        .define("zoo.same(v:double) table<ok:boolean>")
        .is("SELECT bool_and(v = (SELECT v)) FROM animals");
    assertThat(admin.row("SELECT * FROM TABLE(udf.zoo.same(rand()))")).isEqualTo("[true]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          animals a, TABLE(udf.zoo.echo(max(a.pen)))                    | aggregate
          animals a RIGHT JOIN TABLE(udf.zoo.echo(a.pen)) ON true       | RIGHT JOIN
          animals a(n, b, c, d) JOIN TABLE(udf.zoo.echo(n)) USING (n)   | not USING
          animals a LEFT JOIN TABLE(udf.zoo.echo(pen)) ON (SELECT true) | no subquery
          TABLE(udf.zoo.echo(pen))                                      | cannot be resolved
          TABLE(udf.zoo.echo(TABLE(animals)))                           | expected a value
          TABLE(udf.zoo.echo(1 / 0))                                    | Division by zero
          TABLE(udf.zoo.echo(1.5e0))                                    | echo(n int)
          """)
  void anArgumentThatCannotBePassedIsRefusedByName(String from, String reason) {
    functions.define("zoo.echo(n:int) table<n:int>").is("SELECT n");
    assertThat(admin.failure("SELECT * FROM " + from)).contains("udf.zoo.echo", reason);
  }

  @Test
  void aParameterThatIsPassedOnIsNotTakenForAColumnOfTheJoin() {
    functions.define("zoo.echo(n:int) table<n:int>").is("SELECT n");
    functions
        .define("zoo.beside(pen:int) table<n:int>")
        .is("SELECT DISTINCT n FROM animals, TABLE(echo(pen))");

    assertThat(admin.row("SELECT * FROM TABLE(udf.zoo.beside(9))")).isEqualTo("[9]");
  }

  @Test
  void aColumnIsNeverTakenForTheParameterThatItHides() {
    functions
        .define("zoo.hidden(pen:int) table<n:long>")
        .is("SELECT (SELECT count(*) FROM TABLE(sequence(1, pen))) FROM animals");
    assertThat(admin.failure("SELECT * FROM TABLE(udf.zoo.hidden(9))"))
        .contains("udf.zoo.hidden", "cannot depend on a column");
  }

  @Test
  void aViewThatABodyReadsKeepsItsOwnNames() {
    functions.define("zoo.from_view(n:int) table<v:int>").is("SELECT b + n FROM buckets");
    admin.run("CREATE VIEW buckets AS SELECT system.bucket('a', 1) AS b");
    assertThat(admin.row("SELECT * FROM TABLE(udf.zoo.from_view(5))")).isEqualTo("[5]");
  }
}
