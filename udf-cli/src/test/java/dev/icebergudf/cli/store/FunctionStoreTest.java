package dev.icebergudf.cli.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FunctionStoreTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void everyNameHasAFolderOfItsOwnInsideTheStore() throws IOException {
    List<FunctionIdentifier> functions =
        workspace.publishNamed(
            "..",
            ".",
            "../../x",
            "/etc",
            "a/b",
            "a\\b",
            "a.b",
            "a_b",
            "a-b",
            "a b",
            "con",
            "größe",
            "grüße",
            "名前",
            "x".repeat(64),
            "x".repeat(65),
            "x".repeat(1000));

    assertThat(FunctionStore.open(workspace.store()).listings().allFunctions())
        .containsExactlyInAnyOrderElementsOf(functions);
    for (FunctionIdentifier function : functions) {
      assertThat(
              workspace.store().relativize(workspace.currentFile(function.toString())).toString())
          .matches("ns-[a-z0-9_-]{1,64}/fn-[a-z0-9_-]{1,64}/[a-z0-9.-]+");
    }
  }

  @Test
  void letterCaseCountsOnAFileSystemThatIgnoresIt() {
    Layout layout = new Layout(workspace.store());

    assertThat(layout.folder(List.of("Sales")).toString())
        .isNotEqualToIgnoringCase(layout.folder(List.of("sales")).toString());
  }

  @Test
  void refusesALaterFormatAndLeavesItAlone() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    Files.writeString(new Layout(workspace.store()).marker(), "{\"format-version\": 2}");
    Map<Path, String> before = workspace.storeFiles();

    assertThat(List.of(workspace.publish().failed(), workspace.onStore("drop", "n.f").failed()))
        .allSatisfy(error -> assertThat(error).contains("has format version 2", "upgrade"));
    assertThat(workspace.storeFiles()).isEqualTo(before);
  }

  @Test
  void makesAStoreOnlyOfAFolderThatIsEmpty() throws IOException {
    workspace.write("n/f.yaml", Workspace.scalar("x"));
    Files.createFile(Files.createDirectory(workspace.store()).resolve(".gitkeep"));
    Path notes = Files.createFile(workspace.store().resolve("notes.txt"));

    assertThat(workspace.publish().failed()).contains(workspace.store() + " is not a store");
    assertThat(Workspace.run("publish", workspace.sources(), "--store", notes).failed())
        .contains(notes + ": it is not a folder");
    Files.delete(notes);
    assertThat(workspace.publish().succeeded()).contains("1 created");
  }

  @Test
  void aDamagedPointerHurtsOnlyItsFunction() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    Path pointer = Layout.pointer(workspace.currentFile("n.f").getParent());
    String intact = Files.readString(pointer);
    Files.delete(workspace.sources().resolve("n/f.yaml"));

    for (String damage :
        List.of(
            "",
            "[]",
            intact.substring(0, 40),
            intact.replace("00001-", "../../../00001-"),
            intact.replace("\"f\"", "\"g\""),
            intact.replace("\"publish\"", "\"rollback\", \"restores\": 1"))) {
      Files.writeString(pointer, damage);

      assertThatThrownBy(() -> workspace.history("n.f"))
          .hasMessageStartingWith(pointer + " is damaged");
      workspace.publishScalar("n/g.yaml", "x + " + damage.length());
      assertThat(FunctionStore.open(workspace.store()).listings().allFunctions())
          .extracting(FunctionIdentifier::name)
          .containsExactly("f", "g");
    }
  }
}
