package dev.icebergudf.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.icebergudf.testing.CatalogServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/** What a session's own objects and settings do, and do not do, to a call. */
class SessionIT extends SparkFixture {
  @Test
  void aBodySeesNoTemporaryViewOrVariable() {
    createStock();
    function("lib.codes() table<code:int>").is("SELECT code FROM stock");
    function("lib.peek() table<code:int>").is("SELECT code FROM mine");

    run(
        "CREATE TEMP VIEW stock AS SELECT 99 AS code",
        "CREATE TEMP VIEW mine AS SELECT 99 AS code");

    assertRows("SELECT * FROM lib.codes()").containsExactlyInAnyOrder("1", "2");
    assertRefused("SELECT * FROM lib.peek()").hasMessageContainingAll("lib.peek", "mine");
    assumeFalse(IS_SPARK_3, "It has no variables");
    function("lib.leak() int").is("secret");
    run("DECLARE secret = 7");
    assertRefused("SELECT lib.leak()").hasMessageContainingAll("lib.leak", "secret");
  }

  @Test
  void aBodySeesNoTemporaryFunctionEvenOfABuiltInsName() {
    function("lib.mark(s:string) string").is("concat(s, '!')");
    function("lib.shout(s:string) string").is("mark(upper(s))");
    UDF1<String, String> impostor = text -> "impostor";
    spark.udf().register("mark", impostor, DataTypes.StringType);
    spark.udf().register("upper", impostor, DataTypes.StringType);

    assertRows("SELECT lib.shout('a'), mark('a')").containsExactly("A!,impostor");
  }

  @Test
  void viewsOfSparksOwnFollowTheirVariablesAndFunctions() {
    function("lib.one(n:int) table<n:int>").is("SELECT n");
    function("lib.next(n:int) int").is("n + 1");
    run(
        "USE $.lib",
        "CREATE VIEW spark_catalog.default.stored AS SELECT next(n) AS n FROM one(5)",
        "USE $.work");
    assertRows("SELECT * FROM spark_catalog.default.stored").containsExactly("6");

    assumeFalse(IS_SPARK_3, "It has no variables");
    run(
        "DECLARE v = 1",
        "USE $.lib",
        "CREATE TEMP VIEW temporary_one AS SELECT next(n) FROM one(v)",
        "USE $.work",
        "SET VAR v = 2");
    assertRows("SELECT * FROM temporary_one").containsExactly("3");
  }

  @Test
  void theCallersTimeZoneAppliesToACachedBody() {
    function("lib.hour_of(t:timestamptz) int").is("hour(t)");
    String query = "SELECT lib.hour_of(TIMESTAMP '2025-01-01 00:00:00Z')";

    run("SET TIME ZONE 'UTC'");
    assertRows(query).containsExactly("0");
    run("SET TIME ZONE 'Asia/Tokyo'");
    assertRows(query).containsExactly("9");
  }

  @Test
  void aBodyRunsInAnsiModeUnlessItsOwnFunctionSaysOtherwise() {
    String ansi = "spark.sql.ansi.enabled";
    function("lib.lenient(s:string) int").property(ansi, "false").is("CAST(s AS int)");
    function("lib.exact(n:int) table<n:int>").is("SELECT n + 1");
    function("lib.next(n:int) int").is("n + 1");
    function("lib.lenient_caller(n:int) int").property(ansi, "false").is("next(n)");
    function("lib.unsure() int").property(ansi, "maybe").is("1");

    assertRows("SELECT lib.lenient('x' || id) FROM range(1)").containsExactly("null");
    assertRefused("SELECT lib.unsure()").hasMessageContainingAll("lib.unsure", ansi, "maybe");
    run("SET " + ansi + " = false");
    for (String call :
        List.of(
            "* FROM lib.exact(2147483647)",
            "lib.next(2147483647 - int(id)) FROM range(1)",
            "lib.lenient_caller(2147483647)")) {
      assertThatThrownBy(() -> sql("SELECT " + call).collectAsList())
          .hasMessageContaining("ARITHMETIC_OVERFLOW");
    }
  }

  @Test
  void theSettingsThatSparkReadsAtRunTimeStayOutOfABody() {
    function("lib.year_of(s:string) int").is("year(to_date(s, 'yy-MM-dd'))");
    function("lib.as_json(n:int) string").is("to_json(named_struct('a', n, 'b', nullif(n, n)))");
    function("lib.as_text(n:int) string").is("CAST(array(n, NULL) AS string)");
    function("lib.third(n:int) double").is("CAST(n AS decimal(38,10)) / CAST(3 AS decimal(38,10))");
    function("lib.twice(n:int) int").is("size(map(n, 1, 1, 2))");
    function("lib.merged(n:int) int").is("size(transform_keys(map(1, 1, 2, 2), (k, v) -> k * n))");
    String query =
"""
SELECT lib.year_of('9' || n || '-01-01'), lib.as_json(n), lib.as_text(n), lib.third(n), lib.merged(n)
FROM (SELECT int(id) AS n FROM range(1, 2))""";
    String expected = "2091,{\"a\":1},[1, null],0.333333,2";
    assertRows(query).containsExactly(expected);

    run(
        "SET spark.sql.legacy.timeParserPolicy = LEGACY",
        "SET spark.sql.jsonGenerator.ignoreNullFields = false",
        "SET spark.sql.legacy.castComplexTypesToString.enabled = true",
        "SET spark.sql.decimalOperations.allowPrecisionLoss = false",
        "SET spark.sql.mapKeyDedupPolicy = LAST_WIN");
    assertRows(query).containsExactly(expected);
    assertRows("SELECT lib.year_of(string(year(to_date('91', 'yy')) div 100) || '-01-01')")
        .containsExactly("2019");
    for (String call : List.of("twice(int(id) + 1)", "merged(int(id))")) {
      String failing = "SELECT lib." + call + " FROM range(1)";
      assertThatThrownBy(() -> sql(failing).collectAsList())
          .hasStackTraceContaining("Duplicate map key");
    }
  }

  @Test
  void aCatalogNamedAsANamespaceCapturesNoNameInABody() {
    createStock();
    function("fin.eu.vat() int").is("19");
    function("work.total() long").is("SELECT sum(qty) + fin.eu.vat() FROM lib.stock");
    try (CatalogServer impostor = new CatalogServer()) {
      impostor.define("eu.vat() int").is("0");
      for (String catalog : List.of("lib", "fin")) {
        spark.conf().set("spark.sql.catalog." + catalog, "org.apache.iceberg.spark.SparkCatalog");
        spark.conf().set("spark.sql.catalog." + catalog + ".udf.uri", impostor.uri());
      }

      assertRows("SELECT total()").containsExactly("129");
    }
  }

  @Test
  void noReadingOfTheClockIsKeptForALaterQuery() throws InterruptedException {
    function("lib.literal() long").is("unix_micros(TIMESTAMP 'now')");
    function("lib.nested() long").is("literal()");
    function("lib.rounded(t:timestamptz, digits:int) long").is("round(unix_micros(t), digits)");
    function("lib.passed() long").is("rounded(CAST('now' AS timestamp), 0)");
    String query = "SELECT lib.literal(), lib.nested(), lib.passed()";

    Row first = sql(query).first();
    Thread.sleep(2);
    Row second = sql(query).first();

    for (int i = 0; i < first.size(); i++) {
      assertThat(second.getLong(i)).isGreaterThan(first.getLong(i));
    }
  }

  @Test
  void todayAsAnArgumentIsLeftToTheOptimizer() {
    function("lib.known(d:date) table<known:boolean>").strict().is("SELECT d IS NOT NULL");
    run("SET spark.sql.ansi.enabled = false");

    assertRows("SELECT * FROM lib.known(CAST('today' AS date) + 1)").containsExactly("true");
  }

  @Test
  void sessionsThatPlanAtOnceShareNoNode() throws Exception {
    function("lib.marked(s:string) string")
        .is(
            "regexp_replace(repeat('a1', 500), '[0-9]', '#') || transform(array(s), e -> e || s)[0]");
    List<Callable<List<Object>>> sessions = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      SparkSession session = spark.newSession();
      session.conf().set("spark.sql.catalog.spark_catalog.udf.uri", server.uri());
      String text = "s" + i;
      sessions.add(
          () -> {
            List<Object> nodes = new ArrayList<>();
            for (int round = 0; round < 10; round++) {
              Dataset<Row> result = session.sql("SELECT lib.marked('%s')".formatted(text));
              assertRows(result).containsExactly("a#".repeat(500) + text + text);
              result
                  .queryExecution()
                  .analyzed()
                  .expressions()
                  .head()
                  .exists(node -> node.children().nonEmpty() && !nodes.add(node));
            }
            return nodes;
          });
    }

    ExecutorService threads = Executors.newFixedThreadPool(sessions.size());
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    try {
      for (Future<List<Object>> nodes : threads.invokeAll(sessions)) {
        assertThat(nodes.get()).isNotEmpty().allMatch(seen::add);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void theCallersParserSettingsDoNotChangeHowABodyReads() {
    function("lib.quoted(Word:string) string").is("concat(\"<\", WORD, '${spark.app.name}')");
    run("SET spark.sql.caseSensitive = true", "SET spark.sql.ansi.doubleQuotedIdentifiers = true");

    assertRows("SELECT lib.quoted('a')").containsExactly("<a${spark.app.name}");
  }

  @Test
  void noSettingOfTheCallersChangesHowABodyIsAnalyzed() {
    function("lib.sets() table<n:int>").is("SELECT 1 UNION SELECT 2 INTERSECT SELECT 2");
    function("lib.kind() string").is("typeof(1e2) || ' ' || typeof(INTERVAL 1 DAY)");
    run(
        "SET spark.sql.legacy.setopsPrecedence.enabled = true",
        "SET spark.sql.legacy.exponentLiteralAsDecimal.enabled = true",
        "SET spark.sql.legacy.interval.enabled = true");

    assertRows("SELECT n, lib.kind() FROM lib.sets()")
        .containsExactlyInAnyOrder("1,double interval day", "2,double interval day");
  }

  @Test
  void sessionsMadeFromASessionCallFunctionsToo() {
    function("lib.one() table<n:int>").is("SELECT 1");
    SparkSession other = spark.newSession();
    other.conf().set("spark.sql.catalog.spark_catalog.udf.uri", server.uri());

    assertRows(other.sql("SELECT * FROM spark_catalog.lib.one()")).containsExactly("1");
  }
}
