package dev.icebergudf.cli.testing.findings;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.syntax.SharedParsers;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.verifier.FakeEngine;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The findings that need a parser, and an engine only to be there. */
class InspectionTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void anUnusedParameterCanBeAccepted() throws IOException {
    assertThat(inspect(scalar("0")))
        .containsExactly("2: n.f(int): parameter 'x' is never used [unused-parameter] []");
    assertThat(inspect(scalar("0") + "    accept: [unused-parameter]")).isEmpty();
  }

  @Test
  void aHiddenParameterIsShownWhereItIsHidden() throws IOException {
    assertThat(
            inspect(
                scalar("|\n      cardinality(\n        filter(ARRAY[1], x -> x > 0))")
                    + "    accept: [unused-parameter]"))
        .singleElement()
        .asString()
        .startsWith("6: n.f(int): parameter 'x' is hidden")
        .endsWith("[hidden-parameter] [filter(ARRAY[1], x -> x > 0))]");
  }

  @Test
  void aDialectIsMissingOnlyIfItsEngineIsUnderTest() throws IOException {
    assertThat(inspect(scalar("{spark: x}")))
        .singleElement()
        .asString()
        .contains("no body for Trino", "[missing-dialect]");
    assertThat(inspect(scalar("{trino: x}"))).isEmpty();
  }

  @Test
  void aWrongHintIsFoundThroughCallees() throws IOException {
    String hint = "    deterministic: true\n";
    workspace.write("n/dice.yaml", scalar("random(x)") + hint);
    workspace.write("n/pure.yaml", scalar("x"));

    assertThat(inspect(scalar("x + day(now())") + hint))
        .singleElement()
        .asString()
        .contains("declared deterministic, but now reads the clock [not-deterministic]");
    assertThat(inspect(scalar("dice(x)") + hint))
        .singleElement()
        .asString()
        .contains("its callee n.dice is not [not-deterministic]");
    assertThat(inspect(scalar("dice(x)"))).isEmpty();
    assertThat(inspect(scalar("pure(x)") + hint)).isEmpty();
  }

  @Test
  void aCallOfADeprecatedFunctionGivesItsAdvice() throws IOException {
    workspace.write("m/old.yaml", "deprecated: Use m.next.\n" + scalar("x"));

    assertThat(inspect(scalar("|\n      1 +\n      M.Old(x)")))
        .containsExactly(
            "6: n.f(int): its callee m.old is deprecated: Use m.next. [deprecated-call] [M.Old(x)]");
  }

  @Test
  void aSecureBodyIsNeitherQuotedNorDescribed() throws IOException {
    workspace.write("m/old.yaml", "deprecated: true\n" + scalar("x"));

    assertThat(
            inspect("secure: true\n" + scalar("m.old(x) + random(7)") + "    deterministic: true"))
        .containsExactly(
            "5: n.f(int): it calls a function that is deprecated [deprecated-call] []",
            "5: n.f(int): it is declared deterministic, but it is not [not-deterministic] []");
  }

  /** Gives each finding's line, title and details. */
  private List<String> inspect(String yaml) throws IOException {
    workspace.write("n/f.yaml", yaml);
    SourceParser parser =
        new SourceParser(
            List.of(Dialect.TRINO), SharedParsers.PARSERS, Sources.read(workspace.sources()));
    SourceFile source = parser.source(FunctionIdentifier.parse("n.f"));
    Routine routine = new Routine(source.identifier(), source.writtenOverloads().get(0));
    return new Inspection(source, routine, parser, new Probes(source))
        .run(List.of(new FakeEngine(Dialect.TRINO).session()), Set.of(Dialect.TRINO)).stream()
            .map(
                each ->
                    "%s: %s %s"
                        .formatted(each.problem().line(), each.title(), each.problem().details()))
            .toList();
  }
}
