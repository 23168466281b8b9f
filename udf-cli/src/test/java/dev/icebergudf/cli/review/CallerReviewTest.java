package dev.icebergudf.cli.review;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.callers.SearchScope;
import dev.icebergudf.cli.callers.SqlFolders;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.publish.Timeline;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.folder.FolderStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallerReviewTest {
  private static final String NO_CALLERS =
      "; no stored function calls it, but views and queries may";

  private final RecordedFindings findings = new RecordedFindings();
  private Workspace workspace;
  private SearchScope scope = SearchScope.STORE_ONLY;
  private boolean reportsBodies;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          returns: int  | returns: long | n.f(int) returns long in place of int
          name: x       | name: y       | n.f(int) renames its parameter x to y
          type: int     | type: string  | n.f(int) is removed
          sql: 1        | sql: {trino: 1} | n.f(int) loses its spark body
          returns: int  | returns-table: [{name: a, type: int}] | n.f(int) returns TABLE(a int) in place of int
          definitions:  | secure: true\\ndefinitions: | n.f becomes secure, so a call that would show its body needs allow-secure-inlining
          """)
  void reportsAChangeWithItsCallers(String old, String next, String expected) throws IOException {
    workspace.write("n/g.yaml", scalar("f(x) + 1"));
    workspace.publishScalar("n/f.yaml", "1");

    assertThat(review(scalar("1").replace(old, next.replace("\\n", "\n"))))
        .containsExactly("warning: " + expected + "; it is called by n.g");
  }

  @Test
  void reportsNewColumnsThoughNoFunctionCallsIt() throws IOException {
    String table = "definitions: [{returns-table: [%s], sql: 'SELECT 1, 2'}]";
    workspace.write("n/f.yaml", table.formatted("{name: a, type: int}, {name: b, type: int}"));
    workspace.publish().succeeded();

    assertThat(review(table.formatted("{name: b, type: int}, {name: a, type: int}")))
        .containsExactly(
            "warning: n.f() returns TABLE(b int, a int) in place of TABLE(a int, b int)"
                + NO_CALLERS);
  }

  @Test
  void passesOverWhatCannotBreakACall() throws IOException {
    workspace.write("n/g.yaml", scalar("f(x)"));
    workspace.publishScalar("n/f.yaml", "{trino: x}");

    assertThat(review("doc: New\n" + scalar("X + 1").replace("name: x", "name: X"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          x long             | x int            | f(int), which goes to the new (int)
          x double           | x decimal(9,2)   | f(decimal(9,2)), which goes to the new (decimal(9,2))
          x decimal(5,2)     | x double         | f(1), which goes to the new (double)
          x date             | x string         | f('2025-12-30'), which goes to the new (string)
          x list<long>       | x list<int>      | f(list<int>), which goes to the new (list<int>)
          x long; y int      | x int; y long    | f(int, int), which a new overload makes ambiguous
          x int; y string    | y string; x int  | f(x => int, y => string), which a new overload makes ambiguous
          x int              | x long           |
          x int              | x double         |
          x int              | x string         |
          x string           | x date           |
          x long             | x int; y int     |
          x long; y string   | x int; y boolean |
          """)
  void reportsANewOverloadThatChangesAPick(String old, String added, String call)
      throws IOException {
    workspace.write("n/f.yaml", overloads(old));
    workspace.publish().succeeded();

    List<String> lines = review(overloads(old, added));

    if (call == null) {
      assertThat(lines).isEmpty();
    } else {
      assertThat(lines).singleElement().asString().endsWith("gets the call " + call + NO_CALLERS);
    }
  }

  @Test
  void reportsAPickForNullOnlyWhereAFunctionPassesOne() throws IOException {
    workspace.write("n/g.yaml", scalar("f(null)"));
    workspace.write("n/h.yaml", scalar("coalesce(f(x), NULL)"));
    workspace.write("n/f.yaml", overloads("x int"));
    workspace.publish().succeeded();

    assertThat(review(overloads("x int", "x string")))
        .containsExactly(
            "warning: n.f(int) no longer gets the call f(NULL), which a new overload makes"
                + " ambiguous; it is called by n.g");
  }

  @Test
  void namesCallersInEverySpellingAndNoOthers() throws IOException {
    workspace.write("a/full.yaml", scalar("lake.n.F(x)"));
    workspace.write("a/table.yaml", scalar("(SELECT count(*) FROM TABLE(n.f(x)))"));
    workspace.write("a/spark.yaml", scalar("{trino: x, spark: '`n`.`f`(x)'}"));
    workspace.write("n/short.yaml", scalar("f(x => 1)"));
    workspace.write("a/neighbour.yaml", scalar("f(x)"));
    workspace.write("n/words.yaml", scalar("|\n      length('f(1)') + (SELECT f FROM t) -- f(2)"));
    workspace.write("n/arity.yaml", scalar("f(x, x)"));
    workspace.write("n/mended.yaml", scalar("f(x)"));
    workspace.publishScalar("n/f.yaml", "f(x)");
    workspace.write("n/mended.yaml", scalar("x"));

    assertThat(review(scalar("f(x)").replace("returns: int", "returns: long")))
        .singleElement()
        .asString()
        .endsWith("; it is called by a.full, a.spark, a.table, n.short");
  }

  @Test
  void namesWhoCallsADroppedFunctionThoughItIsDamagedAndNotWhoCallsABuiltIn() throws IOException {
    workspace.write("n/own.yaml", scalar("n.abs(x)"));
    workspace.write("n/built_in.yaml", scalar("abs(x)"));
    workspace.publishScalar("n/abs.yaml", "x");
    Files.writeString(workspace.currentFile("n.abs"), "{");

    try (FunctionStore store = FolderStore.open(workspace.store())) {
      new Timeline(store, FunctionIdentifier.parse("n.abs"))
          .drop(Workspace.reviewedBy(new CallerReview(PARSERS, findings, scope, false), false));
    }

    assertThat(findings.lines())
        .containsExactly("warning: n.abs is dropped; it is called by n.own");
  }

  @Test
  void aLostDialectBearsOnlyOnCallersInThatDialect() throws IOException {
    workspace.write("n/g.yaml", scalar("{trino: f(x), spark: x}"));
    workspace.publishScalar("n/f.yaml", "x");

    assertThat(review(scalar("{trino: x}")))
        .containsExactly("warning: n.f(int) loses its spark body" + NO_CALLERS);
  }

  @Test
  void saysWhatItCouldNotCheck() throws IOException {
    workspace.write("n/broken.yaml", scalar("f(x +"));
    workspace.write("n/foreign.yaml", scalar("{duckdb: f(x)}"));
    workspace.write("n/unrelated.yaml", scalar("{duckdb: 'if(x, 1, 2)'}"));
    Path damaged = workspace.write("n/damaged.yaml", scalar("x"));
    workspace.publishScalar("n/f.yaml", "x");
    Files.delete(damaged);
    Files.writeString(workspace.currentFile("n.damaged"), "{");

    assertThat(review(scalar("y").replace("name: x", "name: y")))
        .containsExactly(
            "warning: n.f(int) renames its parameter x to y"
                + "; could not check for calls in n.broken (a body does not parse)"
                + "; could not check for calls in n.foreign (only trino and spark bodies can be parsed)"
                + "; could not check for calls in n.damaged (the stored metadata is damaged)");
  }

  @Test
  void namesAllThatReachAChangedBodyInADryRun() throws IOException {
    workspace.write("n/g.yaml", scalar("f(x)"));
    workspace.write("n/h.yaml", scalar("g(x) + f(x)"));
    workspace.write("n/i.yaml", scalar("h(x)"));
    workspace.write("n/j.yaml", scalar("i(x)"));
    workspace.write("n/arity.yaml", scalar("f(x, x)"));
    workspace.publishScalar("n/f.yaml", "{trino: x}");
    Path script = searchIn("SELECT n.j(1);\nSELECT f(1);\nSELECT n.f(1, 2)");
    reportsBodies = true;

    assertThat(review("doc: New\n" + scalar("x"))).isEmpty();
    assertThat(review(scalar("{trino: x + 1}")))
        .containsExactly(
            "note: n.f(int) gets a new body; it is called by n.g, n.h; it may be called by %s:2; it is reached through those by n.i, n.j, %<s:1"
                .formatted(script));
  }

  @Test
  void saysHowMuchItSearchedInVain() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    searchIn("SELECT 'n.f(1)'");

    assertThat(review(scalar("y").replace("name: x", "name: y")))
        .singleElement()
        .asString()
        .endsWith("; nothing calls it in 1 stored function and 1 file");
  }

  private Path searchIn(String sql) throws IOException {
    Path script = Files.writeString(workspace.root().resolve("q.sql"), sql);
    scope = new SearchScope(List.of(new SqlFolders(List.of(script))), List.of());
    return script;
  }

  private List<String> review(String next) throws IOException {
    workspace.write("n/f.yaml", next);
    try (FunctionStore store = FolderStore.open(workspace.store())) {
      new Publisher(
              store,
              Workspace.reviewedBy(new CallerReview(PARSERS, findings, scope, reportsBodies), true))
          .publish(Sources.read(workspace.sources()));
    }
    return findings.lines();
  }

  /** Takes parameters as in {@code x int; y long}. */
  private static String overloads(String... signatures) {
    return Stream.of(signatures)
        .map(each -> each.replaceAll("(\\w+) ([^;]+)", "{name: $1, type: '$2'}").replace(';', ','))
        .map("  - {parameters: [%s], returns: int, sql: 1}\n"::formatted)
        .collect(joining("", "definitions:\n", ""));
  }
}
