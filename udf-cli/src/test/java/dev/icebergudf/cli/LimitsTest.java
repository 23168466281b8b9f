package dev.icebergudf.cli;

import static dev.icebergudf.cli.Workspace.run;
import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.importing.Imports.NO_SPARK;
import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.icebergudf.cli.exporting.ExportOptions;
import dev.icebergudf.cli.exporting.Exporter;
import dev.icebergudf.cli.exporting.Script;
import dev.icebergudf.cli.importing.Importer;
import dev.icebergudf.cli.review.SyntaxReview;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Input that is past a limit is refused by that limit's name, and harms nothing beside it. */
class LimitsTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  static Stream<Arguments> sources() {
    String aliases =
        "doc: &a " + "x".repeat(100_000) + "\nproperties:\n" + each(900, "  k%s: *a\n");
    String doubling =
        IntStream.range(0, 24)
            .mapToObj(i -> "  - &a%s [*a%s, *a%2$s]\n".formatted(i + 1, i))
            .collect(joining("", "setup:\n  - &a0 [1]\n", ""));
    String overload = "  - {parameters: [{name: x, type: 'fixed[%s]'}], returns: int, sql: 1}\n";
    return Stream.of(
        arguments(named("a text with many aliases", aliases + scalar("x")), "8,000,000 characters"),
        arguments(named("aliases of aliases", doubling + scalar("x")), "200,000 keys and values"),
        arguments(
            named("a list that holds itself", "setup: &a [*a]\n" + scalar("x")),
            "200,000 keys and values"),
        arguments(
            named("many values", "setup: [" + "1,".repeat(200_000) + "]"),
            "200,000 keys and values"),
        arguments(
            named("many defaults", withDefaults(5000, "")),
            "5000 defaults, the file has more than the limit of 200,000"),
        arguments(
            named("a long doc for each default", withDefaults(100, "x".repeat(100_000))),
            "8,000,000 characters"),
        arguments(
            named("many overloads", "definitions:\n" + each(1001, overload)),
            "at most 1000 overloads"),
        arguments(
            named("many parameters", withDefaults(1001, "").replace(", default: 1", "")),
            "at most 1000 parameters"),
        arguments(
            named("brackets beside a tab", "doc:\t" + "[".repeat(1_000_000)),
            "Depth exceeded max 50"));
  }

  @ParameterizedTest
  @MethodSource("sources")
  void ofASource(String yaml, String limit) throws IOException {
    Path file = workspace.write("n/f.yaml", yaml);

    assertThat(run("validate", file).failed()).contains("found 1 problem", "f.yaml", limit);
  }

  @Test
  void aHundredDefaultsAreWithinThem() throws IOException {
    workspace.write("n/f.yaml", withDefaults(100, "Many."));

    assertThat(Sources.read(workspace.sources()).get(0).metadata().definitions()).hasSize(101);
  }

  static Stream<Arguments> bodies() {
    return Stream.of(Dialect.values())
        .flatMap(
            dialect ->
                Stream.of(
                    arguments(
                        dialect,
                        named("a long list", "x IN (" + "1,".repeat(200_000) + "1)"),
                        "100,000 tokens"),
                    arguments(
                        dialect,
                        named("deep brackets", "(".repeat(20_000) + "x" + ")".repeat(20_000)),
                        "more than 256 deep"),
                    arguments(
                        dialect,
                        named(
                            "a deep type",
                            "CAST(x AS " + "array<".repeat(300) + "int" + ">".repeat(300) + ")"),
                        "more than 256 deep"),
                    arguments(
                        dialect,
                        named(
                            "deep cases",
                            "CASE WHEN x THEN ".repeat(1001) + "x" + " END".repeat(1001)),
                        "more than 1000 deep")));
  }

  @ParameterizedTest
  @MethodSource("bodies")
  void ofABody(Dialect dialect, String sql, String limit) throws IOException {
    workspace.write("n/f.yaml", "secure: true\n" + scalar("{%s: '%s'}".formatted(dialect, sql)));
    workspace.write("n/g.yaml", scalar("x"));
    String create = "CREATE FUNCTION n.%s(x int) RETURNS int RETURN %s;\n";

    Script script = export(dialect);
    assertThat(script.leftOut()).singleElement().asString().contains("n.f(int)", limit);
    assertThat(script.written()).isEqualTo(1);

    Importer.Plan plan =
        importing(dialect, create.formatted("f", sql) + create.formatted("g", "x"));
    assertThat(plan.report().notTaken())
        .singleElement()
        .asString()
        .contains("in.sql:1: n.f is not taken", limit);
    assertThat(plan.sources()).hasSize(1);

    assertThatThrownBy(
            new SyntaxReview(PARSERS, new Warnings(), Sources.read(workspace.sources()))::checkAll)
        .hasMessageContaining(limit);
  }

  @Test
  void testRefusesSuchABodyBeforeItStartsAnEngine() throws IOException {
    workspace.write("n/f.yaml", scalar("(".repeat(300) + "x" + ")".repeat(300)));

    assertThat(run("test", workspace.sources(), "--engine", "trino").failed())
        .contains(
            "f.yaml:2: the trino body of (int) is too large: its brackets nest more than 256");
  }

  @Test
  void aLargeNotebookIsReadInOnePass() throws IOException {
    String python = "x = 'a' # it's\n".repeat(200_000) + "# remark\n".repeat(200_000);
    String cells = "# MAGIC %md CREATE FUNCTION\n# COMMAND ----------\n".repeat(20_000);

    Importer.Plan plan =
        importing(
            Dialect.SPARK,
            "# Databricks notebook source\n" + cells + python + "spark.sql(f'DROP FUNCTION {f}')");

    assertThat(plan.report().notTaken()).map(Problem::line).containsExactly(440_002);
  }

  @Test
  void ofAFileOfStatements() {
    assertThatThrownBy(() -> importing(Dialect.TRINO, "a;".repeat(50_001)))
        .hasMessageEndingWith("in.sql: a file may have at most 50000 statements");
  }

  @Test
  void noneOfAChainOfCalls() throws IOException {
    for (int i = 0; i < 300; i++) {
      workspace.write("n/f%s.yaml".formatted(i), scalar("f%s(x)".formatted(i + 1)));
    }

    assertThat(export(Dialect.TRINO).written()).isEqualTo(300);
  }

  private Script export(Dialect dialect) throws IOException {
    return Exporter.export(
        PARSERS,
        Sources.read(workspace.sources()),
        new ExportOptions(dialect, Optional.empty(), Optional.empty(), true));
  }

  private Importer.Plan importing(Dialect dialect, String statements) throws IOException {
    Path file = Files.writeString(workspace.root().resolve("in.sql"), statements);
    return Importer.plan(
        PARSERS,
        dialect,
        List.of(file),
        List.of("n"),
        workspace.root().resolve("imported"),
        NO_SPARK);
  }

  private static String withDefaults(int count, String doc) {
    return "definitions:\n  - returns: int\n    sql: 1\n    doc: "
        + doc
        + "\n    parameters:\n"
        + each(count, "      - {name: p%s, type: int, default: 1}\n");
  }

  private static String each(int count, String line) {
    return IntStream.rangeClosed(1, count).mapToObj(line::formatted).collect(joining());
  }
}
