package dev.icebergudf.cli.exporting;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static dev.icebergudf.sandbox.sql.Dialect.SPARK;
import static dev.icebergudf.sandbox.sql.Dialect.TRINO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What is written and what is left out. An integration test runs the statements. */
class ExporterTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @ParameterizedTest
  @EnumSource
  void writesAFunctionAfterThoseThatItCalls(Dialect dialect) throws IOException {
    workspace.write("m/a.yaml", scalar("b(x) + k.n.c(x)"));
    workspace.write("m/b.yaml", scalar("n.c(x) + sign(x)"));
    workspace.write("m/abs.yaml", scalar("abs(x) + a(x)"));
    workspace.write("n/c.yaml", scalar("x"));

    assertThat(export(dialect, "k").statements())
        .filteredOn(each -> each.startsWith("CREATE"))
        .map(each -> each.replaceAll("(?s)[\"`]|CREATE OR REPLACE FUNCTION |\\(.*", ""))
        .containsExactly(
            "CREATE SCHEMA IF NOT EXISTS k.n",
            "CREATE SCHEMA IF NOT EXISTS k.m",
            "k.n.c",
            "k.m.b",
            "k.m.a",
            "k.m.abs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          TRINO | {spark: x}                                | it has no trino body
          TRINO | x +* 1                                    | does not parse at its line 1:4
          TRINO | (SELECT max(a) FROM t)                    | cannot hold a query
          TRINO | transform(ARRAY[1], x -> x + f.x)[1]      | a lambda's variable hides it
          TRINO | legacy.n.h(x)                             | pass the library's catalog as --table-catalog
          SPARK | legacy.n.h(x)                             | pass the library's catalog as --table-catalog
          TRINO | f(x - 1)                                  | no other overload of n.f takes
          TRINO | g(x)                                      | it calls n.g(int), which is left out
          SPARK | (SELECT a FROM t LIMIT 2 * x)             | no parameter as a LIMIT
          SPARK | transform(array(1), y -> h(y))[0]         | in a lambda
          SPARK | (SELECT count(*) FROM TABLE(h(x)))        | only in its caller's current schema
          SPARK | x /* ${env:HOME} */ + 1                   | ${variable}
          SPARK | "x /* \\e[2J */ + 1"                      | a control character
          """)
  void saysWhyItLeavesAnOverloadOutWithItsCallers(Dialect dialect, String sql, String why)
      throws IOException {
    workspace.write("n/f.yaml", scalar(sql));
    workspace.write("n/g.yaml", scalar("f(x)"));
    workspace.write("n/h.yaml", scalar("x"));

    Script script = export(dialect, "k");

    assertThat(script.leftOut()).hasSize(2);
    assertThat(script.leftOut().get(0).message())
        .startsWith("n.f(int) is left out: ")
        .contains(why);
    assertThat(script.written()).isEqualTo(1);
  }

  @Test
  void takesABodyFromAFileAndPointsAtAnErrorThere() throws IOException {
    workspace.write("n/f.yaml", scalar("{include: f.sql}"));
    workspace.write("n/f.sql", "x + 4711;\r\n");
    workspace.write("n/g.yaml", scalar("{include: g.sql}"));
    Path broken = workspace.write("n/g.sql", "\nx +\n* 1");

    Script script = export(Dialect.TRINO, null);

    assertThat(script.statements())
        .singleElement()
        .asString()
        .contains("x + 4711")
        .doesNotContain(";");
    assertThat(script.leftOut()).singleElement().asString().contains(broken + ":3");
  }

  @Test
  void leavesOutSecureFunctionsAndTypesThatTheEngineLacks() throws IOException {
    workspace.write("n/f.yaml", "secure: true\n" + scalar("x + length('saffron')"));
    workspace.write("n/g.yaml", scalar("1").replace("type: int", "type: time"));

    Script script = export(SPARK, null);

    assertThat(script.statements()).isEmpty();
    assertThat(script.leftOut().toString())
        .contains("--reveal", "no type for time")
        .doesNotContain("saffron");
  }

  @Test
  void neverLetsTwoFunctionsShareAName() throws IOException {
    workspace.write("a/b/f.yaml", scalar("x"));
    workspace.write("a_b/f.yaml", scalar("x"));
    workspace.write("n/abs.yaml", scalar("x"));

    assertThat(export(TRINO, null).leftOut())
        .hasSize(3)
        .allMatch(each -> each.message().contains("pass --catalog"));
    assertThat(export(TRINO, "k").leftOut()).isEmpty();
    assertThat(export(SPARK, null).leftOut())
        .hasSize(2)
        .allMatch(each -> each.message().contains("the same name"));
  }

  @Test
  void givesSparkDefaultsAndNoOverloadThatCouldTakeAnothersCall() throws IOException {
    workspace.write(
        "n/f.yaml",
        """
        definitions:
          - {parameters: [{name: a, type: int}, {name: b, type: int, default: 2}], returns: int, sql: a + b}
          - {returns: int, sql: 0}
        """);
    workspace.write(
        "n/g.yaml",
        """
        definitions:
          - {parameters: [{name: a, type: string}], returns: int, sql: 1}
          - {parameters: [{name: a, type: date}], returns: int, sql: 2}
        """);

    Script script = export(SPARK, null);

    assertThat(script.statements().get(2))
        .isEqualTo(
            "CREATE OR REPLACE FUNCTION `n`.`f`(`a` int, `b` int DEFAULT CAST((2) AS int))\nRETURNS int\nRETURN a + b");
    assertThat(script.leftOut())
        .map(each -> each.message().replaceFirst(" .*", ""))
        .containsExactly("n.f()", "n.g(string)", "n.g(date)");
  }

  @Test
  void givesEachTableOfSparksItsCatalogAndSchema() throws IOException {
    workspace.write(
        "a/b/f.yaml", scalar("(WITH w AS (TABLE t) SELECT 1 FROM w, s.t, a.c.t, other.s.t)"));
    ExportOptions options = new ExportOptions(SPARK, Optional.empty(), Optional.of("lake"), false);

    assertThat(
            Exporter.export(PARSERS, Sources.read(workspace.sources()), options)
                .statements()
                .get(2)
                .replace("`", ""))
        .contains("(TABLE lake.a.b.t) SELECT 1 FROM w, lake.s.t, lake.a.c.t, other.s.t)");
  }

  @Test
  void theCommandPrintsOnlyStatementsToStandardOutput() throws IOException {
    workspace.write("n/f.yaml", "doc: It's one more.\n" + scalar("SELECT f.x + 1 AS y; -- done"));
    workspace.write("n/g.yaml", scalar("{spark: x}"));

    Workspace.Result result = Workspace.run("export", workspace.sources(), "--dialect", "trino");

    assertThat(result.succeeded())
        .isEqualTo(
            """
            CREATE OR REPLACE FUNCTION "f"("x" int)
            RETURNS int
            SECURITY INVOKER
            COMMENT 'It''s one more.'
            RETURN CAST("x" + 1 AS int);
            """);
    assertThat(result.err())
        .contains("n.g(int) is left out", "default function schema", "1 exported, 1 left out.");
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheLibrarysOwnCatalogLeadsToTheLibrary(Dialect dialect) throws IOException {
    workspace.write("fin/vat.yaml", scalar("x"));
    workspace.write("n/f.yaml", scalar("legacy.fin.vat(x) + LAKE.fin.vat(x)"));
    workspace.write("n/g.yaml", scalar("hive.fin.vat(x)"));
    ExportOptions options =
        new ExportOptions(dialect, Optional.of("hive"), Optional.of("lake"), false);

    Script script = Exporter.export(PARSERS, Sources.read(workspace.sources()), options);

    assertThat(script.statements().toString().replaceAll("[\"`]", ""))
        .contains("legacy.fin.vat(x) + hive.fin.vat(x)");
    assertThat(script.leftOut())
        .singleElement()
        .asString()
        .contains(
            "n.g(int) is left out: it calls hive.fin.vat, which this library's fin.vat would replace");
  }

  @Test
  void theFirstOfThreePartsIsACatalogInTrinoAndMayBeANamespaceInSpark() throws IOException {
    workspace.write("fin/eu/vat.yaml", scalar("x"));
    workspace.write("n/f.yaml", scalar("fin.eu.vat(x)"));

    assertThat(export(TRINO, "k").statements())
        .anyMatch(each -> each.contains("(fin.eu.vat(x) AS"));
    assertThat(export(SPARK, "k").statements())
        .anyMatch(each -> each.contains("`k`.`fin_eu`.`vat`(x)"));
  }

  @Test
  void leavesOutACallThatTrinoWouldGiveToABuiltInOrANeighbourByItsTypes() throws IOException {
    workspace.write("n/to_hex.yaml", scalar("length(to_hex(to_big_endian_32(x)))"));
    workspace.write("n/bare.yaml", scalar("to_hex(x)"));
    workspace.write("n/said.yaml", scalar("n.to_hex(x) + length(system.builtin.to_hex(X'01'))"));

    Script script = export(TRINO, "k");

    assertThat(script.leftOut())
        .singleElement()
        .asString()
        .contains(
            "n.bare(int) is left out: its call of to_hex means the built-in or n.to_hex(int)");
    assertThat(script.written()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
    TRINO | int        | list<date> | ARRAY[now() AT TIME ZONE 'UTC']      | in the zone that the body chose
    SPARK | list<uuid> | int        | size(x)                              | the letter case of a uuid
    SPARK | uuid       | int        | (SELECT max(a) FROM t WHERE id = x)  | write f.x for the parameter
    """)
  void leavesOutWhatWouldReadAValueOtherwiseThanACall(
      Dialect dialect, String parameter, String result, String sql, String why) throws IOException {
    workspace.write(
        "n/f.yaml",
        scalar(sql)
            .replace("type: int", "type: " + parameter)
            .replace("returns: int", "returns: " + result));

    assertThat(export(dialect, "k").leftOut()).singleElement().asString().contains(why);
  }

  private Script export(Dialect dialect, String catalog) throws IOException {
    return Exporter.export(
        PARSERS,
        Sources.read(workspace.sources()),
        new ExportOptions(dialect, Optional.ofNullable(catalog), Optional.empty(), false));
  }
}
