package dev.icebergudf.cli.review;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.engines.Installation;
import dev.icebergudf.cli.source.Sources;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyntaxReviewTest {
  private final RecordedFindings findings = new RecordedFindings();

  @Test
  void reportsEachDialectByItselfAndNeverQuotesASecureBody(@TempDir Path folder)
      throws IOException {
    Workspace workspace = new Workspace(folder);
    Path file = workspace.write("n/f.yaml", scalar("CAST(x AS varchar)"));
    Path secure = workspace.write("n/g.yaml", "secure: true\n" + scalar("{trino: x 4711}"));
    workspace.write("n/h.yaml", scalar("{duckdb: +*}"));

    new SyntaxReview(PARSERS, findings).check(Sources.read(workspace.sources()));

    assertThat(findings.lines()).hasSize(3);
    assertThat(findings.lines().get(0))
        .isEqualTo("warning: %s: the trino body of (int) does not parse at its line 1:3", secure);
    assertThat(findings.lines().get(1))
        .startsWith(
            "warning: " + file + ": the spark body of (int) does not parse at its line 1:11: ")
        .contains("requires a length");
    assertThat(findings.lines().get(2)).startsWith("note: the duckdb bodies are not checked");
  }

  @Test
  void takesTheExamples() throws IOException {
    new SyntaxReview(PARSERS, findings).check(Sources.read(Installation.examples()));

    assertThat(findings.lines()).isEmpty();
  }
}
