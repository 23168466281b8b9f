package dev.icebergudf.it.trino;

import static dev.icebergudf.it.trino.FunctionDraft.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the inliner fits a scalar's body into Trino's plans. */
@ExtendWith(Cluster.Shared.class)
class ScalarPlansIT {
  private final FakeCatalog functions;
  private final Client admin;

  ScalarPlansIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.put("plan.square", scalar("n:int", "int", "n * n"));
    functions.put("plan.small", scalar("n:int", "boolean", "abs(n) BETWEEN 1 AND 5"));
    functions.put("plan.is_pen", scalar("p:long,wanted:long", "boolean", "p = wanted").strict());
    functions.put("plan.fits", scalar("p:int,k:int", "boolean", "p = 2 AND k > 0").strict());
    functions.put(
        "plan.within", scalar("n:int,a:int,b:int", "boolean", "n BETWEEN a AND b").strict());
    functions.put("plan.near", scalar("n:int,to:int", "boolean", "within(n, \"to\", \"to\" + 0)"));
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
    functions.put("plan.risky", scalar("a:int,b:int", "int", "1 / (a - 3) + b").strict());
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
                SELECT max(n) FROM t"""))
        .isEqualTo("[16]");
  }

  @Test
  void aTryInTheBodyDoesNotCatchAFailingArgument() {
    functions.put("plan.lenient", scalar("n:int", "int", "try(n + 1)"));
    assertThat(admin.failure("SELECT udf.plan.lenient(1 / (pen - 1)) FROM animals"))
        .startsWith("DIVISION_BY_ZERO");
  }

  @Test
  void bodiesThatDoubleAtEachLevelStillPlan() {
    functions.put("deep.f0", scalar("n:int", "int", "n"));
    for (int level = 1; level <= 30; level++) {
      String body = "IF(n > 0, f%d(n), f%<d(n + 1))".formatted(level - 1);
      functions.put("deep.f" + level, scalar("n:int", "int", body));
    }
    assertThat(admin.row("SELECT udf.deep.f30(pen - 5) FROM animals WHERE pen = 2"))
        .isEqualTo("[1]");
  }

  @Test
  void namedArgumentsRunTheOverloadThatHasTheirNames() {
    functions.put(
        "plan.ordered",
        scalar("a:int,b:int", "string", "format('int a=%s', a)")
            .orScalar("b:long,a:long", "string", "format('long a=%s', a)"));
    assertThat(
            admin.row(
                "SELECT udf.plan.ordered(A => BIGINT '1', b => 2), udf.plan.ordered(b => 2, a => 1)"))
        .isEqualTo("[long a=1, int a=1]");
    assertThat(admin.failure("SELECT udf.plan.ordered(a => 1, c => 2)"))
        .contains("ordered(a int, b int)", "ordered(b long, a long)");
  }

  @Test
  void overloadsThatTrinoCannotTellApartOrExpressDoNotHurtTheOthers() {
    functions.put(
        "plan.bytes",
        scalar("v:fixed[1]", "int", "1")
            .orScalar("v:binary", "int", "2")
            .orScalar("v:geometry", "int", "3"));
    functions.put("plan.shape", scalar("v:geometry", "int", "3"));
    assertThat(admin.row("SELECT udf.plan.bytes(X'00')")).isEqualTo("[2]");
    assertThat(admin.failure("SELECT udf.plan.shape(NULL)")).contains("no type for geometry");
  }
}
