package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.reader.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
  @TempDir static Path folder;
  private static List<SourceFile> library;

  @BeforeAll
  static void read() throws IOException {
    Workspace workspace = new Workspace(folder);
    for (String name : List.of("fin/vat", "fin/eu/vat", "fin/net (old)", "finance/x")) {
      workspace.write(name + ".yaml", Workspace.scalar("x"));
    }
    library = Sources.read(workspace.sources());
  }

  @ParameterizedTest
  @CsvSource({
    "fin.vat, fin.vat",
    "VAT, fin.eu.vat fin.vat",
    "fin.*, fin.eu.vat fin.net (old) fin.vat",
    "fin.??.*, fin.eu.vat",
    "* (old), fin.net (old)"
  })
  void picksByWholeNameOrLastPart(String pattern, String names) {
    assertThat(
            new Selection(List.of(pattern))
                .from(library).stream()
                    .map(source -> String.join(".", source.identifier().levels()))
                    .collect(joining(" ")))
        .isEqualTo(names);
  }

  @Test
  void aPatternThatPicksNothingIsAnErrorBeforeAnyEngineStarts() {
    assertThat(
            Workspace.run("test", folder.resolve("functions"), "--only", "vat", "--only", "fin")
                .failed())
        .startsWith("error: --only fin matches no function");
  }

  @ParameterizedTest
  @CsvSource({
    "--timeout, 0, at least 1 second",
    "--trino-version, latest, is no version of Trino",
    "--spark-version, 4, is no version of Spark"
  })
  void soIsABadOption(String option, String value, String message) {
    assertThat(Workspace.run("test", folder.resolve("functions"), option, value).failed())
        .contains(message)
        .doesNotContain("Starting");
  }
}
