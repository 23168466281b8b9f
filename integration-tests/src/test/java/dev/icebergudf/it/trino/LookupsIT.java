package dev.icebergudf.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A lookup gives each row what it gives on constants, whatever its arguments and its guards. */
@ExtendWith(Cluster.Shared.class)
class LookupsIT {
  private final CatalogServer functions;
  private final Client admin;

  LookupsIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions
        .define("zoo.top_kilos(p:long) int")
        .is("SELECT kilos FROM animals WHERE pen = p ORDER BY name DESC LIMIT 1");
    functions
        .define("zoo.top_if(p:long) int")
        .is("IF(p > 0, (SELECT kilos FROM animals WHERE pen = p ORDER BY name DESC LIMIT 1))");
    functions.define("zoo.top_via(p:long) int").is("IF(p > 0, top_kilos(p))");
    functions
        .define("zoo.top_two(p:long) table<mate:string>")
        .is("SELECT name FROM animals WHERE pen = p ORDER BY name DESC LIMIT 2");
    functions.define("zoo.is_used(p:long) boolean").is("p IN (SELECT pen FROM animals)");
    functions
        .define("zoo.stats(k:int) table<n:long,top:int>")
        .strict()
        .is("SELECT count(*), max(pen) FROM animals WHERE kilos >= k");
    functions
        .define("zoo.pair(a:int,b:int) table<n:int>")
        .strict()
        .is("SELECT x FROM UNNEST(ARRAY[a, b]) t(x)");
  }

  /** The rows are those of emu, ibex, newt and yak, in pens 2, 1, 3 and 1. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          top_kilos(pen)                                         | [35], [400], [null], [400]
          top_kilos(pen * 1)                                     | [35], [400], [null], [400]
          top_if(pen * 1)                                        | [35], [400], [null], [400]
          top_via(pen * 1)                                       | [35], [400], [null], [400]
          top_kilos(top_kilos(pen) / 200)                        | [null], [35], [null], [35]
          (SELECT count(*) FROM TABLE(top_two(a.pen * 1)))       | [1], [2], [1], [2]
          is_used(kilos / 35)                                    | [true], [true], [null], [false]
          (SELECT n, top FROM TABLE(stats(a.kilos)))             | [[3, 2]], [[2, 1]], [[null, null]], [[1, 1]]
          (SELECT coalesce(top, 0) FROM TABLE(stats(a.kilos)))   | [2], [1], [null], [1]
          IF(pen > 1, top_kilos(2 / (pen - 1)))                  | [35], [null], [400], [null]
          IF(pen > 1, top_kilos(random(1) + 2 / (pen - 1)))      | [35], [null], [400], [null]
          IF(pen > 1, top_via(random(1) + 2 / (pen - 1)))        | [35], [null], [400], [null]
          IF(pen > 9, top_kilos(random(1) + fail('unreached')))  | [null], [null], [null], [null]
          try(top_kilos(random(1) + 2 / nullif(pen - 1, 7)))     | [35], [null], [400], [null]
          """)
  void inASelectList(String call, String rows) {
    assertThat(admin.run("SELECT " + call + " FROM animals a ORDER BY name"))
        .hasToString("[" + rows + "]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "coalesce(pen, 0) = p",
        "p + 1 = pen + 1",
        "pen = abs(p)",
        "CAST(pen AS double) = p AND pen <> 0"
      })
  void theKeysOfATopRowMayBeComputed(String condition) {
    String query =
        "SELECT kilos FROM animals WHERE %s ORDER BY name DESC LIMIT ".formatted(condition);
    functions.define("zoo.keyed(p:long) int").is(query + 1);
    functions.define("zoo.keyed_two(p:long) table<n:int>").strict().is(query + 2);

    assertThat(admin.run("SELECT keyed(pen) FROM animals ORDER BY name"))
        .containsExactly("[35]", "[400]", "[null]", "[400]");
    assertThat(admin.run("SELECT n FROM animals, TABLE(keyed_two(pen - 1)) ORDER BY 1"))
        .containsExactly("[35]", "[80]", "[400]");

    functions.define("zoo.has_key(p:long) boolean").is("EXISTS (%s1)".formatted(query));
    assertThat(
            admin.run(
                "SELECT has_key(pen + 1), EXISTS (SELECT 1 FROM TABLE(keyed_two(pen - 1))) FROM animals ORDER BY name"))
        .containsExactly("[true, true]", "[true, false]", "[false, true]", "[true, false]");
  }

  @Test
  void severalInOneFilter() {
    assertThat(
            admin.run(
                "SELECT name FROM animals WHERE top_kilos(pen) = 400 AND is_used(pen * 3) AND top_if(pen + 1) = 35 OR top_kilos(pen - 1) = 35 ORDER BY 1"))
        .containsExactly("[ibex]", "[newt]", "[yak]");
  }

  @Test
  void aCaseGuardsTheArgumentOnTheLeftOfAnIn() {
    assertThat(
            admin.run(
                "SELECT DISTINCT pen, IF(pen > 1, is_used(2 / (pen - 1))) FROM animals WHERE pen < 3"))
        .containsExactlyInAnyOrder("[1, null]", "[2, true]");
  }

  @Test
  void aGuardedArgumentStillFailsWhereTheCallIsReached() {
    assertThat(
            admin.failure("SELECT IF(pen < 3, top_kilos(random(1) + 2 / (pen - 1))) FROM animals"))
        .startsWith("DIVISION_BY_ZERO")
        .contains("Division by zero");
  }

  @Test
  void anUnnestOfTwoParametersGivesNoRowsOnANull() {
    assertThat(
            admin.run(
                "SELECT name, n FROM animals LEFT JOIN TABLE(pair(pen, kilos)) ON true WHERE pen > 1 ORDER BY 1, 2"))
        .containsExactly("[emu, 2]", "[emu, 35]", "[newt, null]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | CASE WHEN p IS NULL THEN 0 WHEN p < 0 THEN 0 ELSE (SELECT max(pen) FROM animals WHERE pen = p) END
          true  | SELECT coalesce(max(pen), 0) FROM animals WHERE pen = p
          """)
  void nestingGrowsThePlanLinearly(boolean strict, String body) {
    var hop = functions.define("zoo.hop(p:int) int");
    (strict ? hop.strict() : hop).is(body);
    functions.define("zoo.hop_via(p:int) int").is("hop(p)");

    for (String call : new String[] {"hop(", "hop_via("}) {
      for (String start : new String[] {"1", "pen * 1"}) {
        assertThat(scans(nested(call, 9, start)) - scans(nested(call, 6, start))).isEqualTo(3);
      }
    }
    assertThat(admin.row(nested("hop(", 8, "1"))).isEqualTo("[1]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "udf.zoo.lenient(nullif(pen + 1, 0))",
        "udf.zoo.lenient_lookup(pen + 1)",
        "try(udf.zoo.ranged_lookup(pen))"
      })
  void aNullIfOrABetweenMayEndUpInATry(String call) {
    functions.define("zoo.lenient(p:int) int").is("try(p + 0)");
    functions.define("zoo.lenient_lookup(p:int) int").is("try(nullif(p, 0)) + (SELECT 0)");
    functions.define("zoo.ranged_lookup(p:int) int").is("IF((SELECT 1) + p BETWEEN 3 AND 4, 3)");

    assertThat(admin.row("SELECT " + call + " FROM animals WHERE pen = 2")).isEqualTo("[3]");
  }

  private static String nested(String call, int depth, String start) {
    return "SELECT "
        + call.repeat(depth)
        + start
        + ")".repeat(depth)
        + " FROM animals WHERE pen = 2";
  }

  private long scans(String sql) {
    return Pattern.compile("table = lake:").matcher(admin.row("EXPLAIN " + sql)).results().count();
  }
}
