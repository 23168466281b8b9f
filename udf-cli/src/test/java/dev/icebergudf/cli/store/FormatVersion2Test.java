package dev.icebergudf.cli.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users have buckets like {@code store-format-2}. Every release must open it: never edit it. */
class FormatVersion2Test {
  private FakeS3 s3;
  private Workspace workspace;

  @BeforeEach
  void fillBucket(@TempDir Path folder) throws Exception {
    s3 = new FakeS3();
    workspace = new Workspace(folder, FakeS3.STORE);
    Path fixture = Path.of(Resources.getResource("store-format-2").toURI());
    try (Stream<Path> paths = Files.walk(fixture)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        s3.objects().put(fixture.relativize(file).toString(), Files.readString(file));
      }
    }
  }

  @AfterEach
  void stop() {
    s3.close();
  }

  @Test
  void readsIt() throws IOException {
    assertThat(workspace.names())
        .containsExactlyInAnyOrder("fin.eu.vat", "fin.triple", "\"Größen v1.2\".Maß");
    assertThat(workspace.body("fin.eu.vat")).isEqualTo("x * 19");
    assertThat(workspace.body("\"Größen v1.2\".Maß")).isEqualTo("x + 1");
    assertThat(workspace.onStore("history", "fin.eu.vat").succeeded())
        .containsSubsequence(
            "2026-12-25T11:44:33.388Z  publish",
            "rollback to 2026-12-25T11:44:30.756Z",
            "rollback to 2026-12-25T11:44:27.967Z  (current)",
            "by deploy",
            "> The old rate");
  }

  @Test
  void changesIt() throws IOException {
    workspace.onStore("rollback", "fin.old").succeeded();
    workspace.onStore("rollback", "fin.triple").succeeded();

    assertThat(workspace.body("fin.old")).isEqualTo("x");
    assertThat(workspace.body("fin.triple")).isEqualTo("cents * 2");
    assertThat(workspace.publishScalar("fin/eu/vat.yaml", "x * 22")).contains("version 1 -> 4");
  }
}
