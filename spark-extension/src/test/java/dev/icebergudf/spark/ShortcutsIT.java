package dev.icebergudf.spark;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.codegen.ByteCodeStats;
import org.apache.spark.sql.execution.debug.package$;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memoized and outlined calls give what their bodies give written out. */
class ShortcutsIT extends SparkFixture {
  private static final int LARGEST_COMPILED_METHOD = 8_000;
  private static final String LABEL =
      "concat(regexp_extract(%1$s, '([a-z]+)', 1), CASE WHEN %2$s RLIKE '[05]$' THEN %2$s END)";
  private static final String TIER =
      IntStream.range(1, 10)
          .mapToObj(
              i -> "WHEN %1$s < " + i * 9 + " AND %2$s > " + i + " THEN %1$s * " + i + " + %2$s ")
          .collect(joining("", "CASE ", "ELSE %1$s - %2$s END"));

  @BeforeEach
  void defineFunctions() {
    function("lib.label(a:string,b:string) string").is(LABEL.formatted("a", "b"));
    function("lib.tier(a:long,b:long) long").is(TIER.formatted("a", "b"));
    run(
        """
        CREATE TABLE visits AS
        SELECT id, nullif(id % 13, 12) AS n, IF(id % 11 = 0, NULL, concat('agent', id % 7)) AS a,
          IF(id % 17 = 0, NULL, concat('/page/', id % 10)) AS b
        FROM range(300)""");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void aCostlyBodyIsMemoizedInEachPosition(String mode) {
    evaluateBy(mode);
    for (String query :
        List.of(
            "SELECT id, @ FROM visits",
            "SELECT id FROM visits WHERE @ LIKE '%5'",
            "SELECT @, count(*) FROM visits GROUP BY 1",
            "SELECT max(@), count(DISTINCT @), sum(length(@)) FILTER (WHERE id > 9) FROM visits",
            "SELECT id, k FROM visits JOIN (SELECT id + 10 AS k FROM range(5)) ON length(@) = k",
            "SELECT id, transform(array(b, 'x5'), b -> @) FROM visits",
            "SELECT id, explode(split(@, '/')) FROM visits",
            "SELECT id, CASE WHEN id > 100 THEN @ END FROM visits")) {
      String called = query.replace("@", "$.lib.label(a, b)");

      assertThat(plan(called)).as(query).contains("memoized(");
      assertSameRows(called, query.replace("@", LABEL.formatted("a", "b")));
    }
  }

  @Test
  void aDataFramesCallIsMemoizedWithAdaptiveExecutionToo() {
    spark.conf().set("spark.sql.adaptive.enabled", true);
    Dataset<Row> labels =
        spark
            .table("visits")
            .groupBy(call_function(CATALOG + ".lib.label", col("a"), col("b")))
            .count();

    assertRows(labels).hasSize(3).contains("agent/page/5,25");
    assertThat(labels.queryExecution().executedPlan().toString()).contains("memoized(");
  }

  @Test
  void aComputedArgumentIsTheKeyWhereTheBodyAlwaysEvaluatesIt() {
    function("lib.word(s:string) string").is("regexp_extract(s, '([a-z]+)', 1)");
    function("lib.strict(a:string,b:string) string").strict().is(LABEL.formatted("a", "b"));

    assertThat(plan("SELECT $.lib.word(concat('x', id % 3)) FROM visits"))
        .containsPattern("memoized\\(\\$[^,)]*\\) \\{ regexp_extract");
    assertThat(plan("SELECT $.lib.strict(upper(a), upper(b)) FROM visits"))
        .contains("memoized($a, $b)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void anArgumentStaysLazyAndAnErrorIsNotKept(String mode) {
    evaluateBy(mode);
    function("lib.once(s:string,n:double) double").is("IF(s RLIKE '^0', 0, n)");
    function("lib.often(s:string,n:string) string").is("IF(s RLIKE '^0', s, n || n)");
    function("lib.number(s:string) int").is("CAST(regexp_replace(s, 'agent[0-3]', '7') AS int)");

    assertRows("SELECT sum($.lib.once(string(id % 2), 6 / (id % 2))) FROM visits")
        .containsExactly("900.0");
    assertRows("SELECT DISTINCT $.lib.often(string(id % 2), hex(6 div (id % 2))) FROM visits")
        .containsExactlyInAnyOrder("0", "66");
    assertThatThrownBy(() -> sql("SELECT $.lib.number(a) FROM visits").collectAsList())
        .hasMessageContaining("CAST_INVALID_INPUT");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void valuesThatAreEqualAndNotTheSameStayApart(String mode) {
    evaluateBy(mode);
    function("lib.shown(x:double,xs:list<double>) string")
        .is("regexp_replace(concat(string(x), string(xs[0])), '[.]0', ' ')");
    run(
        """
        CREATE TABLE zeros AS SELECT x, array(y) AS xs
        FROM VALUES (0d), (-0d), (0d) AS a(x), VALUES (0d), (-0d) AS b(y)""");

    assertThat(plan("SELECT $.lib.shown(x, xs) FROM zeros")).contains("memoized(");
    assertRows("SELECT $.lib.shown(x, xs) FROM zeros")
        .containsExactlyInAnyOrder("0 0 ", "0 0 ", "0 -0 ", "0 -0 ", "-0 0 ", "-0 -0 ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void aResultOfAnyTypeComesBackWhole(String mode) {
    evaluateBy(mode);
    String body =
        "named_struct('p', split(%1$s, '/'), 'm', str_to_map(%1$s, '/', 'g'), 'd', CAST(length(%1$s) / 7 AS decimal(30,9)), 'h', md5(%1$s))";
    function(
            "lib.parts(s:string) struct<p:list<string>,m:map<string,string>,d:decimal(30,9),h:string>")
        .is(body.formatted("s"));

    assertThat(plan("SELECT $.lib.parts(b) FROM visits")).contains("memoized(");
    assertSameRows(
        "SELECT id, to_json($.lib.parts(b)) FROM visits",
        "SELECT id, to_json(" + body.formatted("b") + ") FROM visits");
  }

  @Test
  void aVolatileOrCheapBodyAndAQueryWithNoCallAreLeftAlone() {
    function("lib.token(s:string) string").deterministic().is("md5(concat(s, uuid()))");
    function("lib.loud(s:string) string").is("upper(s)");

    assertRows("SELECT $.lib.token(string(id % 2)) FROM visits").doesNotHaveDuplicates();
    assertThat(plan("SELECT $.lib.loud(a), md5(b) FROM visits"))
        .doesNotContain("memoized", "outlined");
    assertThat(plan(sumOf(24, TIER::formatted))).doesNotContain("outlined");
  }

  @Test
  void aPartThatTwoCallsShareIsStillComputedOnce() {
    function("lib.head(s:string) string").is("regexp_extract(md5(s), '^.', 0)");
    function("lib.tail(s:string) string").is("regexp_extract(md5(s), '.$', 0)");

    assertThat(plan("SELECT $.lib.head(a), $.lib.tail(a) FROM visits"))
        .doesNotContainPattern("memoized\\([^)]*\\) \\{ regexp_extract\\(md5");
  }

  @Test
  void aSecureBodyTakesThemToo() {
    configure("udf.allow-secure-inlining", "true");
    function("lib.hidden(s:string) string").secure().is("md5(s || 'salt')");

    assertThat(plan("SELECT $.lib.hidden(a) FROM visits")).contains("memoized(");
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 100})
  void manyCallsMakeNoMethodThatIsTooLongToCompile(int calls) {
    BinaryOperator<String> call = (a, b) -> "$.lib.tier(%s, %s)".formatted(a, b);
    String columns =
        IntStream.range(0, calls)
            .mapToObj(i -> call.apply("(id + " + i + ")", "n"))
            .collect(joining(", ", "SELECT ", " FROM visits"));

    for (String query : List.of(sumOf(calls, call), columns)) {
      scala.collection.Iterator<? extends scala.Tuple3<?, ?, ByteCodeStats>> stages =
          package$.MODULE$.codegenStringSeq(sql(query).queryExecution().executedPlan()).iterator();
      assertThat(stages.hasNext()).isTrue();
      while (stages.hasNext()) {
        assertThat(stages.next()._3().maxMethodCodeSize()).isBetween(1, LARGEST_COMPILED_METHOD);
      }
    }
    spark.conf().set("spark.sql.codegen.fallback", true);
    assertSameRows(sumOf(calls, call), sumOf(calls, TIER::formatted));
  }

  @Test
  void theCallsOfOneBodyShareAMethod() {
    String code =
        package$.MODULE$.codegenString(
            sql(sumOf(24, "$.lib.tier(abs%s, %s)"::formatted)).queryExecution().executedPlan());

    assertThat(Pattern.compile("void \\w*outlined").matcher(code).results().count())
        .isBetween(2L, 4L);
  }

  @Test
  void callsWithListsOrVolatileBodiesKeepTheirOwnValues() {
    function("lib.pair(n:long) list<long>").is("array(n * 2 + 1, n * 3 + 1)");
    function("lib.coin(n:long) double").is("rand() * 2 + n * 0");
    String padding = sumOf(6, "$.lib.tier(%s, %s)"::formatted).replace("SELECT id, ", "");

    Row row =
        sql("SELECT $.lib.pair(id), $.lib.pair(n), $.lib.coin(id), $.lib.coin(id), "
                + padding
                + " WHERE id = 14")
            .first();
    assertThat(row.getList(0)).containsExactly(29L, 43L);
    assertThat(row.getList(1)).containsExactly(3L, 4L);
    assertThat(row.get(2)).isNotEqualTo(row.get(3));
  }

  @Test
  void anErrorInOneOfTwoEqualBodiesNamesItsOwnFunction() {
    function("lib.first(n:long) long").is("6 div (n - 299) + 2 * n");
    function("lib.second(n:long) long").is("6 div (n - 299) + 2 * n");
    String query =
        sumOf(6, "$.lib.tier(%s, %s)"::formatted)
            .replace("SELECT id,", "SELECT $.lib.first(n), $.lib.second(m),")
            .replace("visits", "(SELECT *, nullif(id, 0) AS m FROM visits ORDER BY id LIMIT 300)");

    assertThatThrownBy(() -> sql(query).collectAsList())
        .hasMessageContaining("DIVIDE_BY_ZERO")
        .hasMessageContaining("lib.second");
  }

  @Test
  void anOutlinedExpressionMayReadMoreColumnsThanAMethodHasParameters() {
    List<String> columns = IntStream.range(0, 95).mapToObj(i -> "c" + i).toList();
    run(
        columns.stream()
            .map(name -> "n + %s AS %s".formatted(name.substring(1), name))
            .collect(joining(", ", "CREATE TABLE wide AS SELECT ", " FROM visits")));
    String query = "SELECT @ + " + String.join(" * 2 + ", columns) + " FROM wide";
    String called = query.replace("@", "$.lib.tier(c1, c2)");

    assertThat(plan(called)).contains("outlined(");
    assertSameRows(called, query.replace("@", TIER.formatted("c1", "c2")));
  }

  private static String sumOf(int calls, BinaryOperator<String> call) {
    return IntStream.range(0, calls)
        .mapToObj(i -> "(" + call.apply("(id + " + i + ")", "n") + ")")
        .collect(joining(" + ", "SELECT id, ", " FROM visits"));
  }

  private void assertSameRows(String called, String writtenOut) {
    assertThat(sql(called).collectAsList())
        .as(called)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(sql(writtenOut).collectAsList());
  }
}
