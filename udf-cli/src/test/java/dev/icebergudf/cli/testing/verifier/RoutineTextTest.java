package dev.icebergudf.cli.testing.verifier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.syntax.SharedParsers;
import dev.icebergudf.cli.testing.engines.SourceParser;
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
        "x + rand() | false",
        "year(current_timestamp) | false",
        "n.dice() + 1 | false",
        "SELECT count(*) FROM t TABLESAMPLE BERNOULLI (50) | false",
        "length('now() current_user') | true",
        "length(current_user) | true",
        "year(current_date) | true"
      })
  void tellsWhetherABodyAndItsCalleesAreRepeatable(String sql, boolean expected)
      throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "n/dice.yaml", "definitions: [{returns: double, deterministic: true, sql: random()}]");

    assertThat(textOf(workspace, sql).isRepeatable()).isEqualTo(expected);
  }

  @Test
  void takesTheConstantsAndTheTablesOfCalleesAndKnowsThatOneIsSecret() throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write(
        "m/open.yaml", "definitions: [{returns: string, sql: \"SELECT 'pepper' FROM t\"}]");
    workspace.write(
        "n/closed.yaml", "secure: true\ndefinitions: [{returns: string, sql: \"'saffron'\"}]");
    assertThat(textOf(workspace, "length(m.open())").isSecure()).isFalse();

    RoutineText text = textOf(workspace, "SELECT length(m.open() || closed()) FROM t, o.u");
    assertThat(text.isSecure()).isTrue();
    assertThat(text.hints(List.of("EUR")).literals()).containsExactly("pepper", "saffron", "EUR");
    assertThat(text.tables(Dialect.TRINO))
        .containsExactly("lake.\"n\".\"t\"", "\"o\".\"u\"", "lake.\"m\".\"t\"");
  }

  @Test
  void aColumnThatIsComparedWithAParameterIsItsLikeliestKey() throws IOException {
    RoutineText text =
        textOf(new Workspace(folder), "SELECT max(rate) FROM t WHERE t.id = abs(x) AND other > 0");

    assertThat(text.affinity("id")).isGreaterThan(text.affinity("other"));
    assertThat(text.affinity("other")).isGreaterThan(text.affinity("unnamed"));
  }

  private static RoutineText textOf(Workspace workspace, String sql) throws IOException {
    workspace.write(
        "n/a.yaml",
        "definitions: [{parameters: [{name: x, type: int}], returns: double, sql: \"%s\"}]"
            .formatted(sql));
    SourceParser parser =
        new SourceParser(
            List.of(Dialect.TRINO), SharedParsers.PARSERS, Sources.read(workspace.sources()));
    SourceFile source = parser.source(FunctionIdentifier.parse("n.a"));
    return new RoutineText(
        new Routine(source.identifier(), source.metadata().definitions().get(0)), parser);
  }
}
