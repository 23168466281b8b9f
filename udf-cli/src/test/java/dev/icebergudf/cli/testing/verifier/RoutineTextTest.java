package dev.icebergudf.cli.testing.verifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.syntax.SharedParsers;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.generator.Hints;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutineTextTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x + rand() | true",
        "year(current_timestamp) | true",
        "n.dice() + 1 | true",
        "length('now() current_user') | false",
        "year(current_date) | false"
      })
  void tellsWhetherABodyOrItsCalleeIsVolatile(String sql, boolean isVolatile) throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write("n/dice.yaml", "definitions: [{returns: double, sql: random()}]");

    assertThat(textOf(workspace, "", sql).isVolatile()).isEqualTo(isVolatile);
  }

  @Test
  void takesTheConstantsOfCalleesAndOfTheSetUpButNoSecret() throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write("n/open.yaml", "definitions: [{returns: string, sql: \"'pepper'\"}]");
    workspace.write(
        "n/closed.yaml", "secure: true\ndefinitions: [{returns: string, sql: \"'saffron'\"}]");
    String setup = "setup: [\"CREATE TABLE t AS SELECT 'EUR' AS code, 0.92 AS rate\"]\n";
    Hints hints =
        textOf(workspace, setup, "SELECT max(length(n.open() || n.closed())) FROM t").hints();

    assertThat(hints.literals()).containsExactly("pepper", "EUR", "0.92");
    assertThat(hints.words()).contains("length").doesNotContain("saffron");
  }

  private static RoutineText textOf(Workspace workspace, String start, String sql)
      throws IOException {
    workspace.write(
        "n/a.yaml",
        start
            + "definitions: [{parameters: [{name: x, type: int}], returns: double, sql: \"%s\"}]"
                .formatted(sql));
    List<SourceFile> library = Sources.read(workspace.sources());
    SourceFile source = library.get(0);
    Routine routine = new Routine(source.identifier(), source.metadata().definitions().get(0));
    return new RoutineText(
        source, routine, new SourceParser(List.of(Dialect.TRINO), SharedParsers.PARSERS, library));
  }
}
