package dev.icebergudf.it.trino;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.testing.CatalogServer;
import io.airlift.slice.Slice;
import io.trino.metadata.InternalFunctionBundle;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Large bodies run as methods of their own, and slow ones through a memo. A query with no call
 * takes neither path, so the body written out is the reference.
 */
@ExtendWith(Cluster.Shared.class)
class ShortcutsIT {
  private static final int ROWS = 6000;
  private static final String TIER =
      IntStream.range(1, 10)
          .mapToObj("WHEN %%1$s < %1$d AND %%2$s > %1$d THEN %%1$s * %1$d + %%2$s "::formatted)
          .collect(joining("", "CASE ", "ELSE %1$s - %2$s END"));
  private static final String DIGIT = "CAST(regexp_extract(%1$s, '[0-9]') AS bigint)";
  private static final Pattern CALL = Pattern.compile("(tier|digit)<(.*?)(?:;(.*?))?>");

  private final CatalogServer functions;
  private final Client admin;

  /** A deterministic function that tells how often a body runs. */
  public static final class Counted {
    static final AtomicInteger CALLS = new AtomicInteger();

    private Counted() {}

    @ScalarFunction
    @SqlType("varchar")
    public static Slice counted(@SqlType("varchar") Slice text) {
      CALLS.incrementAndGet();
      return text;
    }
  }

  @BeforeAll
  static void createTable(Cluster cluster) {
    cluster.runner().addFunctions(InternalFunctionBundle.extractFunctions(Counted.class));
    cluster
        .as("admin")
        .run(
            """
            CREATE TABLE lake.zoo.visits WITH (partitioning = ARRAY['gate']) AS
            SELECT id, id %% 2 AS gate, nullif(id %% 11, 10) AS a, nullif(id %% 13, 12) AS b,
              'lot ' || CAST(nullif(id %% 23, 22) AS varchar) AS s
            FROM UNNEST(sequence(1, %d)) AS t(id)"""
                .formatted(ROWS));
  }

  ShortcutsIT(Cluster cluster) {
    functions = cluster.functions();
    admin = cluster.as("admin");
    functions.define("fast.tier(x:long,y:long) long").is(TIER.formatted("x", "y"));
    functions.define("fast.digit(s:string) long").is(DIGIT.formatted("s"));
  }

  @BeforeEach
  void resetCount() {
    Counted.CALLS.set(0);
  }

  /** A call stands as {@code tier<x;y>} or {@code digit<s>}. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, tier<a;b>, tier<b + 1;a>, tier<a;3>, digit<s> FROM visits",
        "SELECT gate, sum(tier<a;b> + tier<b;a>), max(digit<s>) FROM visits GROUP BY gate",
        "SELECT tier<a;b>, digit<s>, count(*) FROM visits GROUP BY 1, 2",
        "SELECT count(*) FROM visits WHERE tier<a;b> + tier<b;a> = 9 OR digit<s> = 2",
        "SELECT count(*) FROM visits WHERE tier<a;b> BETWEEN 3 AND 30 AND digit<s> IN (1, a)",
        "SELECT count(*) FROM visits WHERE a IN (tier<a;b>, abs(b - 3) * abs(b - 3), digit<s>)",
        "SELECT count(*) FROM visits JOIN animals ON tier<a;b> = pen AND digit<s> = pen",
        "SELECT count(*), count(pen) FROM visits LEFT JOIN animals ON gate = pen AND tier<a;kilos> + digit<s || name> = 87",
        "SELECT count(*) FROM visits JOIN animals ON gate = pen AND tier<a;b> < kilos",
        "SELECT id, transform(ARRAY[a, 2, NULL], e -> tier<e;b> + digit<s || CAST(e AS varchar)>) FROM visits",
        "SELECT id, sum(tier<a;b>) OVER (PARTITION BY digit<s>) FROM visits",
        "SELECT id, CASE a WHEN tier<a;b> THEN 0 WHEN digit<s> THEN tier<b;a> END FROM visits",
        "SELECT id, IF(a != 0, tier<9 / a;b> + digit<CAST(9 / a AS varchar)>) FROM visits",
        "SELECT id, tier<a + 9;IF(a = 10, 1 / (a - 10), b)> FROM visits",
        "SELECT id, try(tier<9 / a;b>), try(9 / digit<CAST(a AS varchar)>) FROM visits"
      })
  void aCallGivesWhatItsBodyDoesWrittenOut(String sql) {
    assertThat(sorted(called(sql))).isNotEmpty().isEqualTo(sorted(writtenOut(sql)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT sum(%s) FROM visits",
        "SELECT count(*) FROM visits WHERE mod(%s, 2) = 0",
        "SELECT count(*) FROM visits JOIN (VALUES 0, 1) t(n) ON gate = n AND mod(%s + n, 2) = 0"
      })
  void aHundredCallsRunInOneExpression(String query) {
    String calls =
        IntStream.range(0, 100)
            .mapToObj("udf.fast.tier(a + %d, b)"::formatted)
            .collect(joining(" + "));
    String loop =
        "reduce(sequence(0, 99), BIGINT '0', (sum, i) -> sum + %s, sum -> sum)"
            .formatted(TIER.formatted("(a + i)", "b"));

    assertThat(admin.row(query.formatted(calls))).isEqualTo(admin.row(query.formatted(loop)));
  }

  /** Each few terms of a sum are a routine, which the next one calls. */
  @Test
  void aLongChainDoesNotOverflowAWorkersStack() {
    String term =
        "IF(a > %1$d, a * %1$d + b, b - a * %1$d) * (b + %1$d) * (a - %1$d) * (a + b - %1$d)";
    String chain = IntStream.range(0, 100).mapToObj(term::formatted).collect(joining(" + "));
    String loop =
        "reduce(sequence(0, 99), BIGINT '0', (sum, i) -> sum + %s, sum -> sum)"
            .formatted(term.replace("%1$d", "i"));
    String query = "SELECT sum(%s), max(udf.fast.tier(a, b)) FROM visits";

    assertThat(admin.row(query.formatted(chain))).isEqualTo(admin.row(query.formatted(loop)));
  }

  @Test
  void onlyABodyThatCanPruneNothingIsKeptFromTheOptimizer() {
    assertThat(admin.row(called("EXPLAIN SELECT sum(tier<a;b>) FROM visits")))
        .contains("udf.fast.tier(a, b)");
    assertThat(
            admin.row(
                called("EXPLAIN SELECT * FROM (SELECT tier<a;b> AS t FROM visits) WHERE t = 1")))
        .contains("CASE")
        .doesNotContain("udf.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT sum(id) FROM visits WHERE tier<gate;gate * 5> = 7",
        "SELECT sum(id) FROM visits WHERE IF(gate = 1, tier<a;b> + digit<s>) = 7",
        "SELECT sum(id) FROM (SELECT id, tier<gate;gate * 5> AS t FROM visits) WHERE t = 7",
        "SELECT tier<gate;gate * 5>, sum(tier<gate;gate * 5> + id) FROM visits GROUP BY 1 HAVING tier<gate;gate * 5> = 7"
      })
  void aFilterReadsTheRowsThatItDoesWrittenOut(String sql) {
    assertThat(admin.rowsRead(called(sql))).isEqualTo(admin.rowsRead(writtenOut(sql)));
  }

  @Test
  void aFilterOnAViewsColumnPrunes() {
    admin.run(called("CREATE VIEW tiers AS SELECT id, tier<gate;gate * 5> AS t FROM visits"));

    assertThat(admin.rowsRead("SELECT sum(id) FROM tiers WHERE t = 7")).isEqualTo(ROWS / 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT sum(udf.fast.once(s, a)) FROM visits",
        "SELECT count(*) FROM visits WHERE udf.fast.once(s, a) > 3",
        "SELECT sum(udf.fast.once(CAST(id % 5 AS varchar), 1)) FROM visits",
        "SELECT max(transform(ARRAY[s], e -> udf.fast.once(e, a))) FROM visits",
        "SELECT count(*) FROM visits JOIN animals ON gate + 1 = pen AND udf.fast.once(s, kilos) > a",
        "SELECT sum(udf.fast.once_hidden(s)) FROM visits",
        "SELECT sum(n) FROM TABLE(udf.fast.lots())"
      })
  void aSlowBodyRunsOnceForRepeatedArgumentsAndAgainInTheNextQuery(String sql) {
    String body = "length(counted(regexp_replace(s, '[0-9]', %s)))";
    functions.define("fast.once(s:string,n:long) long").is(body.formatted("CAST(n AS varchar)"));
    functions.define("fast.once_hidden(s:string) long").secure().is(body.formatted("'#'"));
    functions
        .define("fast.lots() table<n:long>")
        .is("SELECT %s FROM zoo.visits".formatted(body.formatted("'#'")));

    admin.run(sql);
    assertThat(Counted.CALLS.getAndSet(0)).isBetween(1, ROWS / 5);
    admin.run(sql);
    assertThat(Counted.CALLS.get()).isBetween(1, ROWS / 5);
  }

  @Test
  void aQueryWithNoCallHasNoMemo() {
    admin.run(
        "SELECT sum(length(counted(regexp_replace(s, '[0-9]', CAST(gate AS varchar))))) FROM visits WHERE s IS NOT NULL AND id > a - 99");

    assertThat(Counted.CALLS.get()).isGreaterThan(ROWS / 2);
  }

  @Test
  void aVolatileBodyIsDrawnForEachRow() {
    functions
        .define("fast.token(n:long) binary")
        .deterministic()
        .is("md5(to_utf8(CAST(n AS varchar) || CAST(uuid() AS varchar)))");

    assertThat(admin.row("SELECT count(DISTINCT udf.fast.token(gate)) FROM visits"))
        .isEqualTo("[" + ROWS + "]");
  }

  @Test
  void anErrorIsRaisedEachTimeAndIsNotKept() {
    functions.define("fast.parsed(s:string) long").is("json_size(json_parse(s), '$')");
    String call = "udf.fast.parsed(IF(gate = 0, '[1]', '[' || s))";

    assertThat(admin.row("SELECT count(try(" + call + ")) FROM visits"))
        .isEqualTo("[" + ROWS / 2 + "]");
    assertThat(admin.failure("SELECT count(" + call + ") FROM visits"))
        .startsWith("INVALID_FUNCTION_ARGUMENT");
    assertThat(admin.failure(called("SELECT sum(tier<9 / a;b>) FROM visits")))
        .startsWith("DIVISION_BY_ZERO");
  }

  /** A body in a table function meets its columns' own types, which a parameter would convert. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          v         | 0e0                                               | -0e0
          v         | REAL '0'                                          | -REAL '0'
          v         | true                                              | false
          v         | DECIMAL '1.00000000000000000001'                  | DECIMAL '1.00000000000000000002'
          v         | UUID '00000000-0000-0000-0000-000000000001'       | UUID '00000000-0000-0000-0000-000000000002'
          v         | TIMESTAMP '2020-01-01 00:00:00.000000001'         | TIMESTAMP '2020-01-01 00:00:00.000000002'
          v         | TIMESTAMP '2020-01-01 09:00:00 Asia/Tokyo'        | TIMESTAMP '2020-01-01 00:00:00 UTC'
          v         | TIMESTAMP '2020-01-01 09:00:00.000001 Asia/Tokyo' | TIMESTAMP '2020-01-01 00:00:00.000001 UTC'
          v         | TIME '09:00:00.000000000001+09:00'                | TIME '00:00:00.000000000001+00:00'
          v[1]      | ARRAY[0e0, NULL]                                  | ARRAY[-0e0, NULL]
          v['k'][1] | MAP(ARRAY['k'], ARRAY[ARRAY[0e0]])                | MAP(ARRAY['k'], ARRAY[ARRAY[-0e0]])
          v[1].d    | ARRAY[CAST(ROW(1, 0e0) AS ROW(n int, d double))]  | ARRAY[CAST(ROW(1, -0e0) AS ROW(n int, d double))]
          """)
  void aMemoKeepsValuesOfAnyTypeApart(String part, String first, String second) {
    String query =
        """
        SELECT IF(regexp_like(s, '.'), counted(format('%%s', %s))) AS shown
        FROM (
          SELECT min(CAST(gate AS varchar)) AS s, arbitrary(ARRAY[%s, %s, NULL][id %% 3 + 1]) AS v
          FROM zoo.visits GROUP BY id)"""
            .formatted(part, first, second);
    functions.define("fast.shown() table<shown:string>").is(query);

    List<String> memoized = sorted("SELECT * FROM TABLE(udf.fast.shown())");

    assertThat(Counted.CALLS.get()).isBetween(3, ROWS / 5);
    assertThat(memoized).isEqualTo(sorted(query));
    assertThat(memoized.stream().distinct()).hasSize(3);
  }

  @Test
  void aMemoReturnsNestedValues() {
    String body =
        "ROW(regexp_extract_all(%1$s, '[0-9]'), MAP(ARRAY['k'], ARRAY[regexp_extract(%1$s, '[0-9]+')]))";
    functions
        .define("fast.pieces(s:string) struct<digits:list<string>,named:map<string,string>>")
        .is(body.formatted("s"));

    assertThat(sorted("SELECT id, udf.fast.pieces(s) FROM visits"))
        .isEqualTo(sorted("SELECT id, " + body.formatted("s") + " FROM visits"));
  }

  /** Trino 482 and 483 make a Let of NULLIF and BETWEEN, and fail on one in TRY's lambda. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          12 / nullif(abs(n - 1), 2)                | CASE WHEN abs(a - 1) NOT IN (0, 2) THEN 12 / abs(a - 1) END
          IF(12 / n BETWEEN 2 AND 4, 1, 0)          | CASE WHEN a IN (3, 4, 5, 6) THEN 1 WHEN a IS NULL OR a != 0 THEN 0 END
          try(nullif(12 / n, 4))                    | CASE WHEN a NOT IN (0, 3) THEN 12 / a END
          nullif(12 / n + random(1), 4)             | CASE WHEN a NOT IN (0, 3) THEN 12 / a END
          """)
  void tryAroundABodyWithNullifOrBetween(String body, String expected) {
    functions.define("fast.tried(n:long) long").is(body);

    assertThat(
            sorted(
                "SELECT id, try(udf.fast.tried(a)), try(udf.fast.tried(nullif(a + 0, -1))) FROM visits"))
        .isEqualTo(sorted("SELECT id, %s, %<s FROM visits".formatted(expected)));
  }

  private List<String> sorted(String sql) {
    return admin.run(sql).stream().sorted().toList();
  }

  private static String called(String sql) {
    return CALL.matcher(sql)
        .replaceAll(call -> call.group(3) == null ? "udf.fast.$1($2)" : "udf.fast.$1($2, $3)");
  }

  private static String writtenOut(String sql) {
    return CALL.matcher(sql)
        .replaceAll(
            call ->
                (call.group(1).equals("tier") ? TIER : DIGIT)
                    .formatted("(" + call.group(2) + ")", "(" + call.group(3) + ")"));
  }
}
