package dev.icebergudf.cli.review;

import static dev.icebergudf.cli.Workspace.scalar;
import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.folder.FolderStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MissingCalleesTest {
  private final RecordedFindings findings = new RecordedFindings();
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    Path stored = workspace.write("fin/eu/vat.yaml", scalar("x"));
    workspace.publish().succeeded();
    Files.delete(stored);
    workspace.write("n/g.yaml", scalar("x"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          trino | gg(x)                                         | gg
          spark | n.gg(x)                                       | n.gg
          spark | m.g(x)                                        | m.g
          spark | fin.eu.vatt(x)                                | fin.eu.vatt
          trino | lake."fin.eu".vatt(x)                         | lake.fin.eu.vatt
          trino | (SELECT count(*) FROM TABLE(m.rows(x)))       | m.rows
          trino | G(x) + abs(x) + coalesce(x, 1) + try(x)       |
          trino | "fin.eu".vat(x) + fin.eu.vat(x) + lake.n.g(x) |
          trino | x.abs() + (SELECT a.abs() FROM t)             |
          trino | (SELECT count(*) FROM TABLE(sequence(1, x)))  |
          trino | hive.other.f(x) + system.builtin.plugged(x)   |
          spark | system.bucket(4, x) + st_area(x)              |
          spark | (SELECT count(*) FROM range(3), explode(array(x))) |
          """)
  void reportsACallOfTheLibraryThatFindsNoFunction(String dialect, String sql, String missing)
      throws IOException {
    Path file = workspace.write("n/f.yaml", scalar("\n      " + dialect + ": |\n        " + sql));

    assertThat(review())
        .isEqualTo(
            missing == null
                ? List.of()
                : List.of(
                    "warning: %s:6: the %s body of (int) calls %s, which is not built in, and is not in the sources or the store"
                        .formatted(file, dialect, missing)));
  }

  @Test
  void quotesNothingOfASecureBody() throws IOException {
    workspace.write("n/f.yaml", "secure: true\n" + scalar("{trino: saffron(x)}"));

    assertThat(review())
        .singleElement()
        .asString()
        .contains("calls a function")
        .doesNotContain("saffron");
  }

  private List<String> review() throws IOException {
    SyntaxReview review = new SyntaxReview(PARSERS, findings, Sources.read(workspace.sources()));
    review.checkAll();
    try (FunctionStore store = FolderStore.open(workspace.store())) {
      review.checkCallees(store.contents(), List.of("ST_Area"));
    }
    return findings.lines();
  }
}
