package dev.icebergudf.cli.review;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.folder.FolderStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxReviewTest {
  private final RecordedFindings findings = new RecordedFindings();

  @Test
  void reportsEachDialectByItselfAndNeverQuotesASecureBody(@TempDir Path folder)
      throws IOException {
    Workspace workspace = new Workspace(folder);
    Path file = workspace.write("n/f.yaml", scalar("CAST(x AS varchar)"));
    Path secure = workspace.write("n/g.yaml", "secure: true\n" + scalar("{trino: x 4711}"));
    workspace.write("n/h.yaml", scalar("{duckdb: +*}"));

    SyntaxReview review = new SyntaxReview(PARSERS, findings, Sources.read(workspace.sources()));

    assertThatThrownBy(review::checkAll)
        .hasMessageStartingWith("found 2 problems")
        .hasMessageContaining(
            secure + ":5: the trino body of (int) does not parse at its line 1:3\n")
        .hasMessageContaining(
            file + ":4: the spark body of (int) does not parse at its line 1:11: ")
        .hasMessageContaining("requires a length");
    assertThat(findings.lines())
        .singleElement()
        .asString()
        .startsWith("note: the duckdb bodies are not checked");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    sql: x      | sql: x # The same.        | ''
    sql: x      | sql: {trino: x, spark: 1} | spark
    name: x     | name: y                   | trino spark
    definitions | doc: New.\\ndefinitions    | ''
    """)
  void asksOnlyForTheParsersOfBodiesThatChange(
      String old, String edited, String dialects, @TempDir Path folder) throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.publishScalar("n/f.yaml", "x");
    workspace.write("n/f.yaml", scalar("x").replace(old, edited.translateEscapes()));
    List<SourceFile> sources = Sources.read(workspace.sources());
    SyntaxReview review = new SyntaxReview(Parsers.none("asked"), findings, sources);

    try (FunctionStore store = FolderStore.open(workspace.store())) {
      new Publisher(
              store, Workspace.reviewedBy((edits, stored) -> review.checkChanged(edits), true))
          .publish(sources);
    }

    assertThat(findings.lines())
        .containsExactlyElementsOf(
            Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(dialects)
                .map(
                    dialect ->
                        "warning: could not parse the "
                            + dialect
                            + " bodies: asked; not checked: n.f")
                .toList());
  }

  @Test
  void takesTheExamples() throws IOException {
    new SyntaxReview(PARSERS, findings, Sources.read(Installation.examples())).checkAll();

    assertThat(findings.lines()).isEmpty();
  }
}
