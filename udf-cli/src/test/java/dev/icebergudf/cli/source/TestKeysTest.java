package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys that only {@code test} uses. */
class TestKeysTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void aTestMayExpectAnyErrorOrACertainOne() throws IOException {
    SourceFile source =
        read(
            """
                tests:
                  - {args: [0], expect-error: true}
                  - {args: [0], expect-error: "it's #1 -- "}
                  - {args: [0], expect-error: {spark: "true"}}
            """);

    assertThat(source.tests())
        .map(test -> ((FunctionTest.Failure) test.expected()).message())
        .containsExactly(
            Optional.empty(),
            Optional.of(new SourceSql.Shared("it's #1 -- ", 7)),
            Optional.of(new SourceSql.PerDialect(Map.of("spark", "true"), 8)));
  }

  @Test
  void aTestTakesItsDefinitionsToleranceUnlessItHasOne() throws IOException {
    SourceFile source =
        read(
            """
                tolerance: 1e-3
                assume: x > 0
                tests:
                  - {args: [0], expect: 0}
                  - {args: [0], expect: 0, tolerance: 2.5 %}
            """);

    assertThat(source.tests())
        .map(test -> test.tolerance().toString())
        .containsExactly("0.001", "2.5%");
    assertThat(source.notesOn(source.metadata().definitions().get(0)).assumption())
        .contains(new SourceSql.Shared("x > 0", 6));
  }

  @Test
  void aToleranceIncludesItsLimit() {
    Tolerance cent = new Tolerance(new BigDecimal("0.01"), false);
    Tolerance percent = new Tolerance(BigDecimal.ONE, true);

    assertThat(cent.allows(1.01, 1L)).isTrue();
    assertThat(cent.allows(new BigDecimal("1.011"), 1L)).isFalse();
    assertThat(percent.allows(-99L, -100.0)).isTrue();
    assertThat(percent.allows(0L, 1e-9)).isFalse();
    assertThat(percent.allows(Double.POSITIVE_INFINITY, Double.MAX_VALUE)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          expect: 1, expect-error: true | give 'expect' or 'expect-error', not both
          expect-error: false           | for a call that succeeds, give 'expect'
          expect-error: ""              | 'expect-error' is empty
          error: true                   | did you mean 'expect-error'?
          expect: 1, user: ""           | is empty
          expect: 1, user: "a\\nX-B: c"  | may hold only printable ASCII
          expect: 1, tolerance: -1      | must be a number such as 0.005
          expect: 1, tolerance: NaN     | must be a number such as 0.005
          expect: 1, tolerance: "0,5"   | must be a number such as 0.005
          """)
  void refusesWhatCouldBeMisread(String keys, String message) throws IOException {
    workspace.write("n/f.yaml", scalar("x") + "    tests: [{args: [1], " + keys + "}]\n");
    assertThat(workspace.publish().failed()).contains("found 1 problem", "f.yaml:5: ", message);
  }

  @Test
  void aTestMayNameItsUser() throws IOException {
    assertThat(
            read("    tests: [{args: [1], expect: 1, user: ada}, {args: [1], expect: 1}]\n")
                .tests())
        .map(FunctionTest::user)
        .containsExactly(Optional.of("ada"), Optional.empty());
  }

  @Test
  void acceptTakesFindingsAndListsTheNamesForAnUnknownOne() throws IOException {
    SourceFile source = read("    accept: [unused-parameter, unicode-case]\n");
    OverloadNotes notes = source.notesOn(source.writtenOverloads().get(0));
    assertThat(Finding.values())
        .filteredOn(notes::accepts)
        .containsExactly(Finding.UNUSED_PARAMETER);

    workspace.write("n/f.yaml", scalar("x") + "    accept: [everything]\n");
    assertThat(workspace.publish().failed())
        .contains(
            "f.yaml:5: cannot accept 'everything'; the findings are engines-differ, hidden-parameter",
            "the differences are unicode-case");
  }

  private SourceFile read(String keys) throws IOException {
    workspace.write("n/f.yaml", scalar("x") + keys);
    return Sources.read(workspace.sources()).get(0);
  }
}
