package dev.icebergudf.it.trino;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the inliner fits a scalar's body into Trino's plans. */
@ExtendWith(Cluster.Shared.class)
class ScalarPlansIT {
  private final CatalogServer functions;
  private final Client admin;

  ScalarPlansIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("plan.square(n:int) int").is("n * n");
    functions.define("plan.small(n:int) boolean").is("abs(n) BETWEEN 1 AND 5");
    functions.define("plan.is_pen(p:long,wanted:long) boolean").strict().is("p = wanted");
    functions.define("plan.fits(p:int,k:int) boolean").strict().is("p = 2 AND k > 0");
    functions.define("plan.within(n:int,a:int,b:int) boolean").strict().is("n BETWEEN a AND b");
    functions.define("plan.near(n:int,to:int) boolean").is("within(n, \"to\", \"to\" + 0)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "is_pen(pen, 2)",
        "fits(pen, kilos)",
        "fits(pen, abs(kilos))",
        "near(pen, abs(-2))"
      })
  void aFilterPrunesThroughCoercionsNullGuardsAndBoundArguments(String call) {
    String sql = "SELECT name FROM animals WHERE udf.plan." + call;
    assertThat(admin.row(sql)).isEqualTo("[emu]");
    assertThat(admin.rowsRead(sql)).isEqualTo(1);
  }

  @Test
  void aGuardedPredicateIsNullForAnyNull() {
    assertThat(admin.run("SELECT udf.plan.fits(pen, kilos) FROM animals ORDER BY name"))
        .containsExactly("[true]", "[false]", "[null]", "[false]");
  }

  @Test
  void aStrictBodyIsNotRunOnNull() {
    functions.define("plan.risky(a:int,b:int) int").strict().is("1 / (a - 3) + b");
    assertThat(admin.row("SELECT udf.plan.risky(pen, kilos) FROM animals WHERE name = 'newt'"))
        .isEqualTo("[null]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          transform(ARRAY[1], x -> udf.plan.square(abs(x + pen)))  | [[9]]
          transform(ARRAY[1], x -> udf.plan.small(x + pen))        | [[true]]
          try(udf.plan.square(abs(kilos / (pen - 2))))             | [null]
          CASE 4 WHEN udf.plan.square(abs(pen)) THEN 1 END         | [1]
          udf.plan.square(nullif(abs(pen), 1))                     | [4]
          """)
  void aBoundArgumentWorksInsideLambdas(String expression, String expected) {
    assertThat(admin.row("SELECT " + expression + " FROM animals WHERE name = 'emu'"))
        .isEqualTo(expected);
  }

  @Test
  void aBoundArgumentWorksInARecursiveQuery() {
    assertThat(
            admin.row(
                """
                WITH RECURSIVE t(n) AS (
                  SELECT 2 UNION ALL SELECT udf.plan.square(abs(n)) FROM t WHERE n < 10)
                SELECT max(n) FROM t\
                """))
        .isEqualTo("[16]");
  }

  @Test
  void aTryInTheBodyCatchesAFailingArgumentAsItDoesWrittenOut() {
    functions.define("plan.lenient(n:int) int").is("try(n + 1)");
    assertThat(admin.run("SELECT udf.plan.lenient(1 / (pen - 1)) FROM animals ORDER BY name"))
        .containsExactly("[2]", "[null]", "[1]", "[null]");
  }

  @Test
  void aCostlyArgumentIsNotEvaluatedAfterANull() {
    functions.define("plan.scaled(k:int,n:long) long").is("k * n * n * n");

    assertThat(
            admin.row(
                "SELECT udf.plan.scaled(kilos, length(CAST(1 / (pen - 3) AS varchar))) FROM animals"
                    + " WHERE name = 'newt'"))
        .isEqualTo("[null]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"abs(pen - %d)", "length(repeat(name, %d)[1] || keeper)", "pen + random(1) * %d"})
  void aCallMayHaveAsManyComputedArgumentsAsTrinoAllows(String argument) {
    List<Integer> all = IntStream.rangeClosed(1, 127).boxed().toList();
    String body = all.stream().map(i -> "p%d * p%d".formatted(i, 128 - i)).collect(joining(" + "));
    functions
        .define(
            all.stream().map(i -> "p" + i + ":long").collect(joining(",", "plan.many(", ") long")))
        .is(body);
    String call =
        all.stream().map(argument::formatted).collect(joining(", ", "udf.plan.many(", ")"));
    String written =
        all.stream()
            .map(i -> "(%s) * (%s)".formatted(argument.formatted(i), argument.formatted(128 - i)))
            .collect(joining(" + "));

    assertThat(admin.run("SELECT " + call + " FROM animals ORDER BY name"))
        .isEqualTo(admin.run("SELECT " + written + " FROM animals ORDER BY name"));
  }

  @Test
  void bodiesThatDoubleAtEachLevelStillPlan() {
    functions.define("deep.f0(n:int) int").is("n");
    for (int level = 1; level <= 30; level++) {
      String body = "IF(n > 0, f%d(n), f%<d(n + 1))".formatted(level - 1);
      functions.define("deep.f" + level + "(n:int) int").is(body);
    }
    assertThat(admin.row("SELECT udf.deep.f30(pen - 5) FROM animals WHERE pen = 2"))
        .isEqualTo("[1]");
    assertThat(admin.run("SELECT name FROM animals WHERE udf.deep.f30(kilos) = 35"))
        .containsExactly("[emu]");
  }

  @Test
  void namedArgumentsRunTheOverloadThatHasTheirNames() {
    functions
        .define("plan.ordered(a:int,b:int) string")
        .is("format('int a=%s', a)")
        .or("(b:long,a:long) string")
        .is("format('long a=%s', a)");
    assertThat(
            admin.row(
                "SELECT udf.plan.ordered(A => BIGINT '1', b => 2), udf.plan.ordered(b => 2, a =>"
                    + " 1)"))
        .isEqualTo("[long a=1, int a=1]");
    assertThat(admin.failure("SELECT udf.plan.ordered(a => 1, c => 2)"))
        .contains("ordered(a int, b int)", "ordered(b long, a long)");
  }

  @Test
  void overloadsThatTrinoCannotTellApartOrExpressDoNotHurtTheOthers() {
    functions
        .define("plan.bytes(v:fixed[1]) int")
        .is("1")
        .or("(v:binary) int")
        .is("2")
        .or("(v:geometry) int")
        .is("3");
    functions.define("plan.shape(v:geometry) int").is("3");
    assertThat(admin.row("SELECT udf.plan.bytes(X'00')")).isEqualTo("[2]");
    assertThat(admin.failure("SELECT udf.plan.shape(NULL)")).contains("no type for geometry");
  }
}
