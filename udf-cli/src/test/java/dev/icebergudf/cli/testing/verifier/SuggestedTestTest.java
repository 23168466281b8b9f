package dev.icebergudf.cli.testing.verifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuggestedTestTest {
  @Test
  void canBePastedAsATest(@TempDir Path folder) throws IOException {
    Workspace workspace = new Workspace(folder);
    String definition =
        """
        definitions:
          - parameters: [{name: s, type: string}, {name: n, type: list<int>}]
            returns-table: [{name: d, type: double}, {name: b, type: binary}]
            sql: SELECT 1, 2
            tests:
        """;
    workspace.write("n/f.yaml", definition);
    SourceFile source = Sources.read(workspace.sources()).get(0);
    Mismatch mismatch =
        new Mismatch(
            new Input(List.of("\"a\\ #\n", Arrays.asList(1L, null))),
            new CallResult.Failure("no"),
            new CallResult.Rows(List.of(List.of(0.5, "ff"))));
    Routine routine = new Routine(source.identifier(), source.metadata().definitions().get(0));
    List<String> both = SuggestedTest.of(routine, mismatch, Optional.of("a\"da"), Optional.empty());

    workspace.write("n/f.yaml", definition + "      " + both.get(1) + "\n      " + both.get(3));
    List<FunctionTest> tests = Sources.read(workspace.sources()).get(0).tests();
    List<SourceSql> pasted = tests.get(1).expressions();
    assertThat(both).contains("As a test, if Trino is right:", "As a test, if Spark is right:");
    assertThat(tests).map(FunctionTest::user).containsOnly(Optional.of("a\"da"));
    assertThat(tests.get(0).expected()).isInstanceOf(FunctionTest.Failure.class);
    assertThat(
            SuggestedTest.of(routine, mismatch, Optional.of("a\"da"), Optional.of(Dialect.SPARK)))
        .containsExactly("As a test that follows the original, in Spark:", both.get(3));
    assertThat(pasted)
        .map(sql -> sql.in("trino").orElseThrow())
        .containsExactly("U&'\"a\\\\ #\\000a'", "ARRAY[1, NULL]", "0.5E0", "X'ff'");
    assertThat(pasted)
        .map(sql -> sql.in("spark").orElseThrow())
        .containsExactly("'\"a\\\\ #\\u000a'", "array(1, NULL)", "0.5E0", "X'ff'");
  }
}
