package dev.icebergudf.server.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users have buckets like {@code store-format-3}. Every release must open it: never edit it. */
class FormatVersion3Test {
  private FakeS3 s3;
  private Workspace workspace;

  @BeforeEach
  void fillBucket(@TempDir Path folder) throws Exception {
    s3 = new FakeS3();
    workspace = new Workspace(folder, FakeS3.STORE);
    s3.load("store-format-3");
  }

  @AfterEach
  void stop() {
    s3.close();
  }

  @Test
  void readsIt() throws IOException {
    assertThat(workspace.names()).containsExactlyInAnyOrder("fin.vat", "\"Größen v1.2\".Maß");
    assertThat(workspace.body("fin.vat")).isEqualTo("x * 18");
    assertThat(workspace.body("\"Größen v1.2\".Maß")).isEqualTo("x + 1");
    assertThat(workspace.onStore("history", "fin.vat").succeeded())
        .startsWith("2027-01-02T12:02:36.597Z  publish")
        .containsSubsequence(
            "(int) version 9",
            "rollback to 2027-01-02T12:02:44.380Z  (current)",
            "by deploy",
            "> The old rate");
  }

  @Test
  void changesIt() throws IOException {
    workspace.onStore("rollback", "fin.old").succeeded();
    workspace.onStore("rollback", "fin.vat").succeeded();

    assertThat(workspace.body("fin.old")).isEqualTo("x");
    assertThat(workspace.body("fin.vat")).isEqualTo("x * 17");
    assertThat(workspace.publishScalar("fin/vat.yaml", "x * 22")).contains("version 7 -> 10");
  }

  @Test
  void copiesItToAFolderWithEachHistoryWhole() throws IOException {
    Workspace backup = new Workspace(workspace.root());

    Workspace.run("copy", workspace.location(), backup.location()).succeeded();

    assertThat(backup.read(Contents::histories))
        .containsExactlyInAnyOrderElementsOf(workspace.read(Contents::histories));
  }
}
