package dev.icebergudf.it.cli;

import static dev.icebergudf.sandbox.sql.Dialect.SPARK;
import static dev.icebergudf.sandbox.sql.Dialect.TRINO;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.icebergudf.cli.exporting.ExportOptions;
import dev.icebergudf.cli.exporting.Exporter;
import dev.icebergudf.cli.exporting.Script;
import dev.icebergudf.cli.importing.Importer;
import dev.icebergudf.cli.importing.NewSource;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Volatility;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs what {@code export} prints, and what {@code import} reads, in engines with no plugin. */
@Tag("slow")
class ImportAndExportIT {
  private static final Map<String, String> LIBRARY =
      Map.ofEntries(
          function("n/cents", "{name: v, type: double}", "long", "v * 100"),
          function(
              "n/all_cents",
              "{name: v, type: double}",
              "list<long>",
              "{trino: 'ARRAY[v * 100]', spark: array(v * 100)}"),
          function("n/reverse", "{name: s, type: string}", "string", "reverse(s) || '!'"),
          function(
              "n/twice",
              "{name: s, type: string}",
              "string",
              "{trino: SELECT n.reverse(system.builtin.reverse(twice.s)) -- both, spark: SELECT n.reverse(reverse(twice.s)) -- both}"),
          function(
              "n/fee",
              "{name: v, type: 'decimal(5,2)'}, {name: d, type: date}",
              "double",
              "v + day(d)"),
          function("m/fees", "", "double", "n.fee(d => '2025-12-30', v => 40)"),
          function(
              "m/pad",
              "{name: s, type: string}, {name: w, type: int, default: 3}, {name: c, type: string, default: \"'$'\"}",
              "string",
              "lpad(s, w, c)"),
          function("m/coin", "", "boolean", "rand() < 2"),
          function("m/toss", "", "boolean", "coin()"),
          function(
              "m/eu/two words",
              "{name: a b, type: int}",
              "int",
              "{trino: '\"a b\" + 1', spark: '`a b` + 1'}"),
          Map.entry(
              "n/known",
              """
              doc: "It's \\\\ ${x};\\n-- \\e"
              definitions:
                - parameters: [{name: s, type: string, doc: "'"}]
                  returns: string
                  on-null-input: return-null
                  sql: "coalesce(s, '?') || '${x};\\n\\e'"
              """),
          Map.entry(
              "n/lenient",
              """
              properties: {spark.sql.ansi.enabled: false}
              definitions: [{parameters: [{name: x, type: int}], returns: double, sql: 1 / x}]
              """),
          function(
              "n/total",
              "{name: least, type: int}",
              "long",
              "SELECT sum(qty) FROM orders WHERE id >= least"),
          Map.entry(
              "n/lines",
              """
              definitions:
                - parameters: [{name: id, type: int, default: 1}]
                  returns-table: [{name: id, type: int}, {name: qty, type: int}]
                  on-null-input: return-null
                  sql: SELECT id, qty FROM orders WHERE id = coalesce(lines.id, 1)
              """),
          Map.entry(
              "n/next_lines",
              """
              definitions:
                - returns-table: [{name: id, type: int}, {name: qty, type: int}]
                  sql: SELECT o.id, l.qty FROM n.orders o JOIN TABLE(n.lines(o.id + 1)) l ON true
              """));

  private static Sandbox sandbox;
  private static Map<Dialect, Engine> engines;
  private static Parsers parsers;

  @TempDir private Path folder;

  @BeforeAll
  static void start() throws IOException, ClassNotFoundException {
    parsers = new Parsers(System.err::println);
    parsers.prepare(List.of(Dialect.values()));
    sandbox = Sandbox.start(System.err::println);
    EngineConfig trino = sandbox.configure(EngineRelease.standard(TRINO));
    trino.catalog("memory").put("connector.name", "memory");
    trino.properties().put("sql.default-function-catalog", "memory");
    trino.properties().put("sql.default-function-schema", "default");
    trino.properties().put("sql.path", "memory.default");
    EngineConfig spark = sandbox.configure(EngineRelease.standard(SPARK));
    // Spark's own CREATE FUNCTION fails beside Iceberg's extensions.
    spark.properties().remove("spark.sql.extensions");
    engines = Map.of(TRINO, sandbox.start(trino), SPARK, sandbox.start(spark));
    for (Dialect dialect : Dialect.values()) {
      checkBuiltIns(dialect);
    }
    engines.get(TRINO).query("USE memory.default");
    engines.get(SPARK).query("CREATE SCHEMA n");
    engines
        .get(SPARK)
        .query(
            "CREATE VIEW n.orders AS SELECT * FROM VALUES (1, 1.5), (2, 2.5), (3, 4.75) t(id, qty)");
  }

  @AfterAll
  static void stop() {
    parsers.close();
    sandbox.close();
  }

  @ParameterizedTest
  @EnumSource
  void anExportedFunctionAnswersAsItsSourceSays(Dialect dialect) throws IOException {
    write(LIBRARY);

    Script script = export(dialect, dialect == TRINO ? Optional.of("memory") : Optional.empty());

    assertThat(script.leftOut()).hasSize(dialect == TRINO ? 4 : 0);
    String spaced = dialect == TRINO ? "\"m.eu\".\"two words\"" : "m_eu.`two words`";
    assertThat(
            rows(
                dialect,
                "SELECT n.cents(0.29), n.cents(-0.125), n.all_cents(0.29), n.twice('ab'), m.fees(), m.pad('a'), m.pad('a', 2), m.toss(), %s(1), n.known('a'), n.known(NULL)"
                    .formatted(spaced)))
        .containsExactly(
            Arrays.asList(
                29L,
                -13L,
                List.of(29L),
                "ab!",
                70.0,
                "$$a",
                "$a",
                true,
                2L,
                "a${x};\n\u001b",
                null));
    if (dialect == SPARK) {
      assertThat(rows(SPARK, "SELECT n.total(2), n.lenient(0)"))
          .containsExactly(Arrays.asList(7L, null));
      assertThat(engines.get(SPARK).run("SELECT 1 / 0")).isInstanceOf(Result.Failure.class);
      engines.get(SPARK).query("USE n");
      assertThat(rows(SPARK, "SELECT * FROM lines() UNION ALL SELECT * FROM lines(NULL)"))
          .containsExactly(List.of(1L, 2L));
      assertThat(rows(SPARK, "SELECT * FROM next_lines()"))
          .containsExactlyInAnyOrder(List.of(1L, 3L), List.of(2L, 5L));
    }
  }

  /**
   * Each argument is 20:00 on the 30th in UTC, which in the session's zone is 05:00 on the 31st.
   */
  @ParameterizedTest
  @EnumSource
  void anInstantIsReadInTheZoneOfTheCallersSession(Dialect dialect) throws IOException {
    String instant = "{name: t, type: timestamptz}";
    write(
        Map.ofEntries(
            function("z/day_of", instant, "date", "t"),
            function("z/hour_of", instant, "int", "hour(hour_of.t)"),
            function("z/made", "", "timestamp", "TIMESTAMP '2025-12-30 20:00:00 UTC'"),
            function(
                "z/local",
                "",
                "date",
                "{trino: date(TIMESTAMP '2025-12-30 20:00:00 UTC'), spark: DATE '2025-12-30'}"),
            function("z/read", "{name: s, type: string}", "timestamptz", "s"),
            function(
                "z/nested",
                "{name: r, type: 'struct<n:int,ts:list<timestamptz>>'}",
                "int",
                "r.n + hour(element_at(r.ts, 1))")));
    write(
        Map.of(
            "z/hours",
            "definitions: [{parameters: [%s], returns-table: [{name: h, type: int}], sql: {spark: SELECT hour(t)}}]"
                .formatted(instant)));
    Engine engine = engines.get(dialect);
    String argument = "TIMESTAMP '2025-12-30 20:00:00 UTC'";
    String nested =
        dialect == TRINO ? "ROW(1, ARRAY[%1$s])" : "named_struct('n', 1, 'ts', array(%1$s))";
    String query =
        ("SELECT day(z.day_of(%1$s)), z.hour_of(%1$s), hour(z.made()), day(z.local()), hour(z.read('2025-12-30 20:00:00 UTC')), z.nested("
                + nested
                + "), z.nested(NULL)")
            .formatted(argument);

    engine.query("SET TIME ZONE 'Asia/Tokyo'");
    try {
      assertThat(
              export(dialect, dialect == TRINO ? Optional.of("memory") : Optional.empty())
                  .leftOut())
          .hasSize(dialect == TRINO ? 1 : 0);
      assertThat(rows(dialect, query))
          .containsExactly(Arrays.asList(31L, 5L, 5L, 30L, 5L, 6L, null));
      engine.query("USE z");
      if (dialect == SPARK) {
        assertThat(rows(SPARK, "SELECT * FROM hours(" + argument + ")"))
            .containsExactly(List.of(5L));
      }
    } finally {
      engine.query("SET TIME ZONE 'UTC'");
    }

    if (dialect == TRINO) {
      assertThat(rows(TRINO, query))
          .containsExactly(Arrays.asList(30L, 20L, 20L, 30L, 20L, 21L, null));
    } else {
      for (String call : List.of("z.hour_of(%s)", "z.made()", "* FROM hours(%s)")) {
        assertThat(engine.run("SELECT " + call.formatted(argument)).toString())
            .contains("runs only in the time zone that it was created in: Asia/Tokyo");
      }
    }
  }

  /** The row's instant is 20:00 in UTC, and 05:00 in Tokyo. */
  @Test
  void sparkChecksTheZoneWhereABodyReadsAnInstantOfATable() throws IOException {
    String id = "{name: p, type: int}";
    write(
        Map.ofEntries(
            function("t/hour_of", id, "int", "SELECT max(hour(At)) FROM events WHERE id = p"),
            function("t/nested", "", "int", "SELECT max(hour(element_at(earlier, 1))) FROM events"),
            function("t/renamed", "", "int", "SELECT max(hour(b)) FROM events e(a, b, c, d)"),
            function("t/starred", "", "string", "SELECT max(to_json(struct(*))) FROM events"),
            function(
                "t/local", id, "int", "SELECT max(hour(wall)) * count(*) FROM events WHERE id = p"),
            Map.entry(
                "t/hours",
                "definitions: [{returns-table: [{name: h, type: int}], sql: SELECT hour(at) FROM events}]")));
    Engine spark = engines.get(SPARK);
    spark.query("CREATE SCHEMA t");
    spark.query(
        "CREATE VIEW t.events AS SELECT id, at, TIMESTAMP_NTZ '2025-12-30 07:00:00' wall, array(at) earlier FROM VALUES (1, TIMESTAMP '2025-12-30 20:00:00 UTC') v(id, at)");
    export(SPARK, Optional.empty());
    spark.query("USE t");

    assertThat(rows(SPARK, "SELECT hour_of(1), nested(), renamed(), t.local(1), h FROM hours()"))
        .containsExactly(List.of(20L, 20L, 20L, 7L, 20L));
    spark.query("SET TIME ZONE 'Asia/Tokyo'");
    try {
      assertThat(rows(SPARK, "SELECT t.local(id) FROM events")).containsExactly(List.of(7L));
      for (String call :
          List.of(
              "hour_of(1)",
              "hour_of(id) FROM events",
              "nested()",
              "renamed()",
              "starred()",
              "* FROM hours()")) {
        assertThat(spark.run("SELECT " + call).toString())
            .as(call)
            .contains("runs only in the time zone that it was created in: UTC");
      }
    } finally {
      spark.query("SET TIME ZONE 'UTC'");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFixedValueMustHaveItsLength(Dialect dialect) throws IOException {
    write(
        Map.ofEntries(
            function("b/size_of", "{name: b, type: 'fixed[2]'}", "int", "length(b)"),
            function("b/made", "{name: b, type: binary}", "fixed[2]", "SELECT b"),
            function(
                "b/listed",
                "{name: b, type: binary}",
                "list<fixed[2]>",
                "{trino: 'ARRAY[b]', spark: array(b)}"),
            function(
                "b/nested",
                "{name: r, type: 'struct<n:int,m:map<int,fixed[2]>>'}",
                "int",
                "r.n + length(element_at(r.m, 1))"),
            Map.entry(
                "b/rows_of",
                "definitions: [{parameters: [{name: b, type: binary}], returns-table: [{name: c, type: 'fixed[2]'}], sql: SELECT b}]")));
    export(dialect, dialect == TRINO ? Optional.of("memory") : Optional.empty());
    engines.get(dialect).query("USE b");
    List<String> calls =
        new ArrayList<>(
            List.of("b.size_of(%s)", "length(b.made(%s))", "length(element_at(b.listed(%s), 1))"));
    calls.addAll(
        dialect == TRINO
            ? List.of("b.nested(ROW(0, map(ARRAY[1], ARRAY[%s])))")
            : List.of(
                "b.nested(named_struct('n', 0, 'm', map(1, %s)))", "length(c) FROM rows_of(%s)"));

    for (String call : calls) {
      assertThat(rows(dialect, "SELECT " + call.formatted("X'0102'")))
          .as(call)
          .containsExactly(List.of(2L));
      assertThat(engines.get(dialect).run("SELECT " + call.formatted("X'010203'")).toString())
          .as(call)
          .contains("is not a valid fixed[2]; it must have exactly 2 bytes");
    }
    assertThat(rows(dialect, "SELECT b.size_of(NULL) IS NULL")).containsExactly(List.of(true));
  }

  @Test
  void sparkTakesAUuidInAnyLetterCaseAndRunsInAnsiMode() throws IOException {
    String id = "0a000000-0000-0000-0000-00000000000b";
    write(
        Map.ofEntries(
            function("u/is_first", "{name: id, type: uuid}", "boolean", "id = '" + id + "'"),
            function("u/first", "", "uuid", "upper('" + id + "')"),
            function("u/inverse", "{name: x, type: int}", "double", "1 / x")));
    engines.get(SPARK).query("SET spark.sql.ansi.enabled = false");
    export(SPARK, Optional.empty());

    assertThat(rows(SPARK, "SELECT u.is_first(upper('" + id + "')), u.first()"))
        .containsExactly(List.of(true, id));
    assertThat(engines.get(SPARK).run("SELECT u.inverse(0)")).isInstanceOf(Result.Failure.class);
  }

  @Test
  void withNoCatalogTrinoUsesItsDefaultFunctionSchema() throws IOException {
    write(Maps.filterKeys(LIBRARY, name -> name.contains("fee")));

    export(TRINO, Optional.empty());

    assertThat(rows(TRINO, "SELECT fees()")).containsExactly(List.of(70.0));
  }

  @Test
  void trinosOwnFunctionsAnswerAlikeAfterAnImport() throws IOException {
    checkRoundTrip(
        TRINO,
        "plain",
        """
        CREATE SCHEMA memory.$s;
        CREATE FUNCTION memory.$s.f(x bigint) RETURNS varchar RETURNS NULL ON NULL INPUT
          RETURN 'a \n b' || coalesce(CAST(x / 2 AS varchar), '?');
        CREATE FUNCTION memory.$s.f(x decimal) RETURNS decimal BEGIN RETURN x * 10; END;
        CREATE FUNCTION memory.$s.g(r row(a int, b array(varchar))) RETURNS varchar
          RETURN memory.$s.f(r.a) || r.b[1]
        """,
        "SELECT $s.f(5), $s.f(CAST(NULL AS bigint)), $s.f(DECIMAL '12345678901234567890'), $s.g(ROW(7, ARRAY['x']))");
  }

  @Test
  void sparksOwnFunctionsAnswerAlikeAfterAnImport() throws IOException {
    checkRoundTrip(
        SPARK,
        "plain",
        """
        CREATE SCHEMA $s;
        USE $s;
        CREATE FUNCTION half(x INT, d DOUBLE DEFAULT 2) RETURNS INT RETURN x / d;
        CREATE FUNCTION zoned(t TIMESTAMP) RETURNS STRING RETURN typeof(t) || '\\d \n' || half(7);
        CREATE FUNCTION big(n INT) RETURNS TABLE(qty INT) RETURN SELECT qty FROM n.orders WHERE id >= n
        """,
        "SELECT half(7), half(-7, 4), zoned(TIMESTAMP '2025-12-30 10:15:00'), qty FROM big(2) ORDER BY qty");
  }

  @Test
  void sparkWorksOutAResultThatIsNotDeclared() throws IOException {
    checkRoundTrip(
        SPARK,
        "inferred",
        """
        CREATE SCHEMA $s;
        USE $s;
        CREATE FUNCTION share(a DECIMAL(9,2), n INT DEFAULT 3) RETURN a / n;
        CREATE FUNCTION label(a INT) RETURN named_struct('a b', array('😀' || share(a)), 'at', DATE '2025-12-30' + INTERVAL 1 HOUR);
        CREATE FUNCTION total(n INT) RETURN SELECT sum(v) FROM VALUES (1), (2) t(v) WHERE v <= n;
        CREATE FUNCTION digits(n INT) RETURNS TABLE RETURN SELECT d, d / 2 AS half FROM explode(sequence(1, n)) t(d);
        CREATE FUNCTION halves() RETURNS TABLE RETURN SELECT max(half) AS most FROM digits(3)
        """,
        "SELECT share(1), typeof(share(1)), label(2), typeof(label(2)), typeof(total(2)), total(2), d, half, typeof(half), most FROM digits(1), halves()");
  }

  @Test
  void aFoldedBlockAnswersAsTrinosOwnRoutineDoes() throws IOException {
    checkRoundTrip(
        TRINO,
        "folded",
        """
        CREATE SCHEMA memory.$s;
        CREATE FUNCTION memory.$s.widens(n int, s varchar) RETURNS double BEGIN DECLARE d double; DECLARE m decimal(12,2) DEFAULT n; DECLARE r real DEFAULT n; \
          SET d = n; IF s = '' THEN RETURN r; ELSEIF s IS NULL THEN RETURN n; ELSEIF n < 0 THEN RETURN m / 3; END IF; RETURN d / 2; END;
        CREATE FUNCTION memory.$s.appends(n int, s varchar) RETURNS varchar BEGIN DECLARE t varchar DEFAULT ''; \
          IF n % 3 = 0 THEN SET t = t || 'three
        '; END IF; IF n % 2 = 0 THEN SET t = t || s; END IF; \
          CASE t WHEN '' THEN SET t = CAST(n AS varchar); WHEN NULL THEN RETURN 'never'; END CASE; RETURN t; END;
        CREATE FUNCTION memory.$s.guards(n int, s varchar) RETURNS bigint BEGIN DECLARE q, r bigint DEFAULT 1; \
          IF n <> 0 THEN SET q = 12 / n; IF q > 2 THEN RETURN q; END IF; ELSE BEGIN DECLARE w bigint DEFAULT length(s); SET r = w; END; END IF; \
          SET n = -1; RETURN q * 100 + r -n; END;
        CREATE FUNCTION memory.$s.captures(n int, s varchar) RETURNS array(varchar) BEGIN DECLARE p row(a int, b varchar) DEFAULT ROW(n, s); \
          DECLARE "All" boolean DEFAULT (n > 0 OR s = ''); SET s = s || '!'; \
          RETURN transform(ARRAY[1, 2], n -> format('%s %s %s %s %s', n, p.a, p.b, s, NOT "all")); END
        """,
        """
        SELECT $s.widens(n, s), $s.appends(n, s), $s.guards(n, s), $s.captures(n, s)
        FROM (VALUES 0, 1, -1, 2, 6, 16777217, 2147483647, -2147483648, NULL) a(n), (VALUES '', 'é ', NULL) b(s) ORDER BY n, s
        """);
  }

  /** The expression may give a value where the block fails, and never the other way round. */
  @Test
  void generatedBlocksAnswerAlikeWhenFolded() throws IOException {
    RandomBlocks blocks = new RandomBlocks(Long.getLong("differential.seed", 1));
    int count = 30 * Integer.getInteger("differential.rounds", 1);
    List<String> statements =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    "CREATE FUNCTION memory.$s.f%s(x int, y int) RETURNS double %s"
                        .formatted(i, blocks.next()))
            .toList();
    Engine trino = engines.get(TRINO);
    trino.query("CREATE SCHEMA memory.blocks");
    statements.forEach(each -> trino.query(each.replace("$s", "blocks")));
    importAll(TRINO, String.join(";\n", statements).replace("$s", "expressions"));
    assertThat(export(TRINO, Optional.of("memory")).leftOut()).isEmpty();

    String query =
        """
        SELECT x, y, try(ARRAY[memory.blocks.f%1$s(x, y)]), try(ARRAY[memory.expressions.f%1$s(x, y)])
        FROM (VALUES 0, 1, 2, -3, 2147483647, NULL) a(x), (VALUES 0, 1, 2, -2147483648, NULL) b(y)
        """;
    for (int i = 0; i < count; i++) {
      assertThat(rows(TRINO, query.formatted(i)))
          .as(statements.get(i))
          .allMatch(row -> row.get(2) == null || row.get(2).equals(row.get(3)));
    }
  }

  /** Makes the functions as they are in one schema, and by an import and an export in another. */
  private void checkRoundTrip(Dialect dialect, String schema, String statements, String query)
      throws IOException {
    String own = schema + "_own";
    String back = schema + "_back";
    Splitter.on(";\n").split(statements.replace("$s", own)).forEach(engines.get(dialect)::query);
    List<List<Object>> expected = rows(dialect, query.replace("$s", own));

    importAll(dialect, statements.replace("$s", back));
    assertThat(
            export(dialect, Optional.of(dialect == TRINO ? "memory" : "spark_catalog")).leftOut())
        .isEmpty();
    engines.get(dialect).query("USE " + back);

    assertThat(rows(dialect, query.replace("$s", back))).isNotEmpty().isEqualTo(expected);
  }

  private void importAll(Dialect dialect, String statements) throws IOException {
    Path file = Files.writeString(folder.resolve("in.sql"), statements);
    Importer.Plan plan =
        Importer.plan(
            parsers, dialect, List.of(file), List.of("default"), folder, engines.get(SPARK)::run);
    assertThat(plan.report().notTaken()).isEmpty();
    for (NewSource source : plan.sources()) {
      source.write();
    }
  }

  /** It runs before any test has put a function on Trino's path. */
  private static void checkBuiltIns(Dialect dialect) throws IOException, ClassNotFoundException {
    List<List<Object>> listed =
        rows(dialect, dialect == TRINO ? "SHOW FUNCTIONS" : "SHOW SYSTEM FUNCTIONS");
    // The first is the Iceberg connector's, and the others are Spark's operators.
    assertThat(
            listed.stream()
                .map(row -> (String) row.get(0))
                .filter(name -> !name.equals("table_changes") && name.matches("\\w+"))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(BuiltIns.listed(dialect));
    if (dialect == TRINO) {
      assertThat(listed)
          .filteredOn(row -> row.get(3).equals("scalar"))
          .allMatch(row -> row.get(4).equals(!BuiltIns.isVolatileInTrino((String) row.get(0))));
      assertThat(BuiltIns.listed(TRINO))
          .filteredOn(BuiltIns::isVolatileInTrino)
          .allMatch(name -> Volatility.ofBuiltIn(name).equals(Optional.of(Volatility.Kind.RANDOM)));
      // These two make an instant in the session's zone.
      assertThat(listed)
          .filteredOn(
              row ->
                  row.get(1).toString().matches("timestamp.* with time zone")
                      && !row.get(2).toString().contains("with time zone"))
          .map(row -> (String) row.get(0))
          .filteredOn(name -> !BuiltIns.choosesZoneInTrino(name))
          .containsOnly("now", "from_unixtime_nanos");
    } else {
      assertThat(nondeterministicInSpark())
          .contains("rand", "uuid")
          .allMatch(
              name -> Volatility.ofBuiltIn(name).filter(kind -> !kind.isRepeatable()).isPresent());
    }
  }

  /**
   * Spark lists no such property, but names the class of each function, which has it as a trait.
   */
  private static List<String> nondeterministicInSpark() throws IOException, ClassNotFoundException {
    List<URL> jars = new ArrayList<>();
    try (Launcher launcher = new Launcher(line -> {})) {
      for (Path jar : launcher.fetch(Artifacts.spark(EngineRelease.standard(SPARK)))) {
        jars.add(jar.toUri().toURL());
      }
    }
    List<String> names = new ArrayList<>();
    try (URLClassLoader spark =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Class<?> trait =
          spark.loadClass("org.apache.spark.sql.catalyst.expressions.Nondeterministic");
      for (String name : BuiltIns.listed(SPARK)) {
        for (List<Object> row : rows(SPARK, "DESCRIBE FUNCTION " + SPARK.quote(name))) {
          String line = (String) row.get(0);
          if (line.startsWith("Class: org.")
              && trait.isAssignableFrom(spark.loadClass(line.substring("Class: ".length())))) {
            names.add(name);
          }
        }
      }
    }
    return names;
  }

  private Script export(Dialect dialect, Optional<String> catalog) throws IOException {
    Script script =
        Exporter.export(
            parsers,
            Sources.read(folder),
            new ExportOptions(dialect, catalog, Optional.empty(), false));
    script.statements().forEach(engines.get(dialect)::query);
    return script;
  }

  private void write(Map<String, String> library) throws IOException {
    for (Map.Entry<String, String> function : library.entrySet()) {
      Path file = folder.resolve(function.getKey() + ".yaml");
      Files.createDirectories(file.getParent());
      Files.writeString(file, function.getValue());
    }
  }

  private static List<List<Object>> rows(Dialect dialect, String query) {
    return engines.get(dialect).query(query).rows();
  }

  private static Map.Entry<String, String> function(
      String path, String parameters, String returns, String sql) {
    return Map.entry(
        path,
        "definitions:\n  - parameters: [%s]\n    returns: %s\n    sql: %s\n"
            .formatted(parameters, returns, sql));
  }
}
