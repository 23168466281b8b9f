package dev.icebergudf.cli.publish;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users have stores like {@code store-format-1}. Every release must open it: never edit it. */
class FolderFormatTest {
  private Workspace workspace;

  @BeforeEach
  void copyStore(@TempDir Path folder) throws IOException, URISyntaxException {
    workspace = new Workspace(folder);
    copyFixture(workspace.store());
  }

  static void copyFixture(Path store) throws IOException, URISyntaxException {
    Path fixture = Path.of(Resources.getResource("store-format-1").toURI());
    try (Stream<Path> paths = Files.walk(fixture)) {
      for (Path path : paths.toList()) {
        Files.copy(path, store.resolve(fixture.relativize(path)));
      }
    }
  }

  @Test
  void readsIt() throws IOException {
    assertThat(workspace.names())
        .containsExactlyInAnyOrder("fin.eu.vat", "fin.triple", "\"Größen v1.2\".Maß");
    assertThat(workspace.body("fin.eu.vat")).isEqualTo("x * 20");
    assertThat(workspace.body("\"Größen v1.2\".Maß")).isEqualTo("x + 1");
    assertThat(workspace.onStore("history", "fin.eu.vat").succeeded())
        .isEqualTo(
            """
            2026-12-25T11:44:27.967Z  publish
              (int) version 1 [trino, spark]
            2026-12-25T11:44:30.756Z  publish
              (int) version 2 [trino, spark]
            2026-12-25T11:44:33.388Z  publish
              (int) version 3 [trino, spark]
            2026-12-25T11:44:35.260Z  rollback to 2026-12-25T11:44:30.756Z  (current)
              (int) version 2 [trino, spark]
            """);
  }

  @Test
  void changesIt() throws IOException {
    workspace.onStore("rollback", "fin.eu.vat").succeeded();
    workspace.onStore("rollback", "fin.old").succeeded();
    workspace.onStore("rollback", "fin.triple").succeeded();

    assertThat(workspace.body("fin.eu.vat")).isEqualTo("x * 19");
    assertThat(workspace.body("fin.old")).isEqualTo("x");
    assertThat(workspace.body("fin.triple")).isEqualTo("cents * 2");
    assertThat(workspace.publishScalar("fin/eu/vat.yaml", "x * 22")).contains("version 1 -> 4");
  }
}
