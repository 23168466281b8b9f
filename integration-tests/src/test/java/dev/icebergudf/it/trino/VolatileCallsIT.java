package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each volatile part of a call is drawn once for each row, in shapes where Trino's optimizer would
 * draw it more or less often. The bounds are more than eight standard deviations wide.
 */
@ExtendWith(Cluster.Shared.class)
class VolatileCallsIT {
  private static final String ROWS = " FROM UNNEST(sequence(1, 10000)) t(i)";

  private final CatalogServer functions;
  private final Client admin;

  VolatileCallsIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("dice.unless(c:boolean) boolean").is("IF(c, false, true)");
    functions.define("dice.hit(n:long) boolean").is("n = random(2)");
    functions
        .define("dice.both(n:long) boolean")
        .is("IF(n > 0, n > -1 AND random() < 0.5 AND random() < 0.5, n > -1 AND n < -5)");
    functions.define("dice.recent(d:date) boolean").is("year(d) IN (2010, 2020)");
    functions
        .define("dice.every() table<i:long>")
        .is("SELECT i" + ROWS + " WHERE IF(IF(random() < 0.5, NULL, false), false, true)");
    functions
        .define("dice.sampled(k:long) int")
        .is("CASE WHEN k = 1 AND random() < 0.5 THEN 1 END");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          udf.dice.unless(IF(random() < 0.5, NULL, false))                                  | 10000
          udf.dice.hit(i % 2) OR udf.dice.hit(i % 2)                                        | 7500
          udf.dice."both"(i)                                                                | 2500
          udf.dice.recent(IF(random() < 0.5, DATE '2010-06-01', DATE '2020-06-01'))         | 10000
          i IN (SELECT i FROM TABLE(udf.dice.every()))                                      | 10000
          """)
  void inAFilter(String condition, int expected) {
    assertThat(count("SELECT count(*)" + ROWS + " WHERE " + condition))
        .isBetween(expected - 400, expected + 400);
  }

  @Test
  void underAnAggregate() {
    assertThat(
            count(
                """
        SELECT sum(udf.dice.sampled(k)) + 0 * (sum(CASE WHEN k = 1 THEN 1 END)
          + max(CASE WHEN k = 0 THEN 1 END) + min(CASE WHEN k = 0 THEN 1 END))
        FROM (SELECT i % 2 AS k"""
                    + ROWS
                    + ")"))
        .isBetween(2100, 2900);
  }

  @Test
  void theOtherTermsOfAFilterStillPrune() {
    functions.define("dice.some_of(p:int) boolean").is("p = 2 AND random() < 2");

    assertThat(admin.rowsRead("SELECT name FROM animals WHERE udf.dice.some_of(pen)")).isEqualTo(1);
  }

  private int count(String sql) {
    String row = admin.row(sql);
    return Integer.parseInt(row.substring(1, row.length() - 1));
  }
}
