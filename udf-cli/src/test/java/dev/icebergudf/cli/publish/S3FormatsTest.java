package dev.icebergudf.cli.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.testing.FakeS3;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Users have buckets like the two in the resources. Every release must open them: never edit one.
 */
class S3FormatsTest {
  private FakeS3 s3;
  private Workspace workspace;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    s3 = new FakeS3();
    workspace = new Workspace(folder, FakeS3.STORE);
  }

  @AfterEach
  void stop() {
    s3.close();
  }

  @Test
  void readsVersion2() throws Exception {
    s3.load("store-format-2");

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
  void changesVersion2() throws Exception {
    s3.load("store-format-2");

    workspace.onStore("rollback", "fin.old").succeeded();
    workspace.onStore("rollback", "fin.triple").succeeded();

    assertThat(workspace.body("fin.old")).isEqualTo("x");
    assertThat(workspace.body("fin.triple")).isEqualTo("cents * 2");
    assertThat(workspace.publishScalar("fin/eu/vat.yaml", "x * 22")).contains("version 1 -> 4");
  }

  @Test
  void becomesVersion3WithItsFirstChangeAndKeepsEveryFile() throws Exception {
    s3.load("store-format-2");

    Map<String, String> before = new HashMap<>(s3.objects());
    List<History> histories = workspace.read(Contents::histories);
    workspace.onStore("drop", "fin.triple", "--dry-run").succeeded();
    assertThat(s3.objects()).isEqualTo(before);

    for (int rate = 30; rate < 50; rate++) {
      workspace.publishScalar("fin/eu/vat.yaml", "x * " + rate);
    }

    assertThat(before.remove(Layout.ROOT_FILE)).startsWith("{\"format-version\":2,");
    assertThat(s3.objects().get(Layout.ROOT_FILE)).startsWith("{\"format-version\":3,");
    assertThat(s3.objects()).containsAllEntriesOf(before);
    for (History history : histories) {
      assertThat(workspace.history(history.function().toString()).changes())
          .startsWith(history.changes().toArray(Change[]::new));
    }
    workspace.onStore("rollback", "fin.eu.vat", "--to", "2026-12-25T11:44:31Z").succeeded();
    assertThat(workspace.body("fin.eu.vat")).isEqualTo("x * 20");
  }

  @Test
  void staysVersion2IfItsFirstChangeFails() throws Exception {
    s3.load("store-format-2");

    String root = s3.objects().get(Layout.ROOT_FILE);
    s3.inject(
        (method, key, carryOut) ->
            method.equals("PUT") && key.equals(Layout.ROOT_FILE) ? 403 : carryOut.getAsInt());

    workspace.onStore("drop", "fin.triple").failed();

    assertThat(s3.objects()).containsEntry(Layout.ROOT_FILE, root);
    assertThat(workspace.history("fin.triple").changes()).hasSize(3);
  }

  @Test
  void readsVersion3() throws Exception {
    s3.load("store-format-3");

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
  void changesVersion3() throws Exception {
    s3.load("store-format-3");

    workspace.onStore("rollback", "fin.old").succeeded();
    workspace.onStore("rollback", "fin.vat").succeeded();

    assertThat(workspace.body("fin.old")).isEqualTo("x");
    assertThat(workspace.body("fin.vat")).isEqualTo("x * 17");
    assertThat(workspace.publishScalar("fin/vat.yaml", "x * 22")).contains("version 7 -> 10");
  }

  @Test
  void copiesVersion3ToAFolderWithEachHistoryWhole() throws Exception {
    s3.load("store-format-3");

    Workspace backup = new Workspace(workspace.root());

    Workspace.run("copy", workspace.location(), backup.location()).succeeded();

    assertThat(backup.read(Contents::histories))
        .containsExactlyInAnyOrderElementsOf(workspace.read(Contents::histories));
  }
}
