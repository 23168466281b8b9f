package dev.icebergudf.spark;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScalarCallsIT extends SparkFixture {
  private static final AtomicInteger EVALUATIONS = new AtomicInteger();

  @Test
  void dataFramesCallFunctionsAndNameColumnsAfterTheCall() {
    function("lib.triple(n:long) long").is("n * 3");

    Dataset<Row> result =
        spark
            .range(5)
            .where(expr("lib.triple(id) > 6"))
            .select(call_function("lib.triple", col("id")), expr("lib.triple(id) + 1"));

    assertRows(result).containsExactly("9,10", "12,13");
    assertThat(result.columns())
        .containsExactly(CATALOG + ".lib.triple(id)", "(" + CATALOG + ".lib.triple(id) + 1)");
    assertRows(spark.range(2).groupBy(expr("lib.triple(id % 1)")).count()).containsExactly("0,2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void aCostlyArgumentIsEvaluatedOnceAndOnlyWhenReached(String mode) {
    evaluateBy(mode);
    UDF1<Long, Long> counted =
        value -> {
          EVALUATIONS.incrementAndGet();
          return value;
        };
    spark.udf().register("counted", udf(counted, DataTypes.LongType));
    function("lib.cube(n:long) long").is("n * n * n");
    function("lib.spread(n:long) long")
        .is("aggregate(array(1, 2, 3), 0L, (sum, e) -> sum + e * n)");

    for (String call : List.of("cube", "spread")) {
      EVALUATIONS.set(0);
      assertRows("SELECT IF(id > 1, lib.%s(counted(id)), 0) FROM range(4)".formatted(call))
          .containsExactly(
              "0", "0", call.equals("cube") ? "8" : "12", call.equals("cube") ? "27" : "18");
      assertThat(EVALUATIONS).hasValue(2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void aBoundArgumentIsEvaluatedOnlyWhereTheBodyNeedsIt(String mode) {
    evaluateBy(mode);
    function("lib.twice_if(wanted:boolean, s:string) string")
        .is("CASE WHEN wanted THEN s || s ELSE '' END");
    function("lib.passed_on(wanted:boolean, s:string) string")
        .is("twice_if(wanted, upper(s || s))");
    function("lib.each(xs:list<long>, s:string) int").is("size(transform(xs, x -> s || s))");
    function("lib.unless(skip:boolean, n:long) long")
        .is("IF(skip, (SELECT count(*) FROM range(3)), n + n)");

    assertRows(
            """
            SELECT lib.twice_if(id > 0, lower(hex(10 div id))), lib.passed_on(id > 0, lower(hex(10 div id))),
              lib.unless(id = 0, 10 div id)
            FROM range(2)""")
        .containsExactlyInAnyOrder(",,3", "aa,AAAA,20");
    assertRows(
            "SELECT lib.each(filter(array(id), x -> x > 0), lower(hex(10 div id))) FROM range(2)")
        .containsExactly("0", "1");
  }

  @Test
  void theRepeatedPartsOfABoundBodyKeepTheirOwnValues() {
    function("lib.framed(s:string) string")
        .is("IF(length(reverse(s)) > 1, reverse(s), '') || upper(reverse(s)) || reverse(upper(s))");

    assertRows(
            "SELECT lib.framed(lower(hex(id * 161 + 10))), lib.framed(lower(hex(id + 12))) FROM range(2)")
        .containsExactly("AA,CC", "baBABA,DD");
  }

  @Test
  void aPlanWithABoundArgumentHasItsJson() {
    function("lib.nothing(v:double) long").is("v - v");

    assertThat(sql("SELECT lib.nothing(rand())").queryExecution().analyzed().toJSON())
        .contains("BoundScalar");
  }

  @Test
  void aBoundArgumentKeepsWholeStageCodeGeneration() {
    function("lib.nothing(v:double) double").is("v - v");
    String query = "SELECT lib.nothing(rand()) FROM range(2)";

    assertRows(query).containsExactly("0.0", "0.0");
    assertThat(plan(query)).contains("*(1) Project");
  }

  @Test
  void aCallInAnothersArgumentBindsItsOwnValues() {
    function("lib.wrap(edge:string, middle:string) string").is("concat(edge, middle, edge)");

    assertRows("SELECT lib.wrap(hex(id + 10), lib.wrap(hex(id + 11), hex(id + 12))) FROM range(1)")
        .containsExactly("ABCBA");
  }

  @Test
  void equalCallsMatchInGroupByHavingAndOrderBy() {
    function("lib.twice(s:string) string").is("concat(s, s)");

    String query = "SELECT @, count(*) FROM range(5) GROUP BY @ %s ORDER BY @ DESC";
    String call = "lib.twice(hex(id % 3))";

    assertRows(query.formatted("").replace("@", call)).containsExactly("22,1", "11,2", "00,2");
    assertRows("SELECT count(*) FROM range(5) GROUP BY @ HAVING @ = '22'".replace("@", call))
        .containsExactly("1");
    assumeFalse(IS_SPARK_3, "It refuses the two clauses together, written out too");
    assertRows(query.formatted("HAVING @ <> '11'").replace("@", call))
        .containsExactly("22,1", "00,2");
  }

  @Test
  void callsOfOneBodyShareNoCommonExpressionOrSeed() {
    function("lib.odd(n:long) long").is("nullif(n * 2 + 1, 3)");
    function("lib.roll() double").is("rand()");

    assertRows("SELECT lib.odd(id), lib.odd(id + 1), lib.roll() = lib.roll() FROM range(2)")
        .containsExactly("1,null,false", "null,5,false");
  }

  @Test
  void aBodyThatNeedsAConstantGetsIt() {
    function("lib.rounded(x:double, digits:int) double").is("round(x, digits)");
    function("lib.finer(x:double, digits:int) double").is("rounded(x, digits + 1)");

    assertRows(
            "SELECT lib.rounded(id / 3, 1), lib.rounded(id / 3, 2), lib.finer(id / 3, 2) FROM range(1, 2)")
        .containsExactly("0.3,0.33,0.333");
    assertRefused("SELECT lib.rounded(1.5, int(id)) FROM range(1)")
        .hasMessageContainingAll("lib.rounded(x double, digits int)", "foldable");
  }

  @Test
  void callsStandWhereSparkWantsAConstant() {
    function("lib.next(n:int) int").is("n + 1");
    function("lib.length_of_id() int").is("length(uuid())");

    assertRows("SELECT id FROM range(lib.next(2)) LIMIT lib.next(1)").containsExactly("0", "1");
    assertRows("VALUES (lib.next(1)), (lib.length_of_id())").containsExactly("2", "36");
  }

  @Test
  void anUnusedAggregateArgumentStillAggregates() {
    function("lib.seven(n:long) int").is("7");

    assertRows("SELECT lib.seven(max(id)) FROM range(3)").containsExactly("7");
  }

  @Test
  void aStrictBodyIsNotRunForANullInput() {
    function("lib.ratio(a:long, b:long) long").strict().is("10 div b + a");
    function("lib.big(a:long, b:long) boolean").strict().is("10 div b > a");

    assertRows("SELECT lib.ratio(nullif(id, 0), id), lib.big(nullif(id, 0), id) FROM range(2)")
        .containsExactly("null,null", "11,true");
  }

  @Test
  void namesAndArgumentsMayComeFromIdentifiersAndMarkers() {
    function("lib.next(n:int) int").is("n + 1");
    function("lib.one(n:int) table<n:int>").is("SELECT n");

    assertRows("SELECT IDENTIFIER('lib.next')(n) FROM IDENTIFIER('lib.' || 'one')(4)")
        .containsExactly("5");
    assumeTrue(
        catchThrowable(() -> spark.sql("SELECT :a", Map.<String, Object>of("a", 1))) == null,
        "Iceberg 1.11's parser loses the arguments of every statement on Spark 4.1");
    assertRows(spark.sql("SELECT lib.next(:a), n FROM lib.one(:a)", Map.<String, Object>of("a", 1)))
        .containsExactly("2,1");
    assumeFalse(IS_SPARK_3, "It has no EXECUTE IMMEDIATE");
    assertRows("EXECUTE IMMEDIATE 'SELECT lib.next(n) FROM lib.one(?)' USING 7")
        .containsExactly("8");
  }

  @Test
  void aFailureAtRunTimeQuotesTheBodyUnlessItIsSecure() {
    configure("udf.allow-secure-inlining", "true");
    function("lib.open(n:long) long").is("4242 div n");
    function("lib.closed(n:long) long").secure().is("4242 div n");

    assertRows("SELECT lib.closed(2)").containsExactly("2121");
    assertThatThrownBy(() -> sql("SELECT lib.open(id) FROM range(1)").collectAsList())
        .hasMessageContainingAll("FUNCTION " + CATALOG + ".lib.open", "4242 div n");
    assertThatThrownBy(() -> sql("SELECT lib.closed(id) FROM range(1)").collectAsList())
        .hasMessageContaining("DIVIDE_BY_ZERO")
        .hasMessageNotContaining("4242");
  }

  @Test
  void misplacedCallsAndBodiesAreRefusedByName() {
    function("lib.total(n:int) int").is("sum(n)");
    function("lib.same(n:int) int").is("n");

    assertRefused("SELECT lib.total(1)").hasMessageContainingAll("lib.total", "aggregates");
    assertRefused("SELECT lib.same(DISTINCT 1)")
        .hasMessageContainingAll("lib.same", "not an aggregate");
  }
}
