package dev.icebergudf.server.store;

import static dev.icebergudf.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.server.store.Change.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void everyNameHasAFolderOfItsOwnInsideTheStore() throws IOException {
    List<FunctionIdentifier> functions =
        workspace.publishNamed(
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

    assertThat(workspace.read(Contents::functions)).containsExactlyInAnyOrderElementsOf(functions);
    for (FunctionIdentifier function : functions) {
      assertThat(
              workspace.store().relativize(workspace.currentFile(function.toString())).toString())
          .matches("ns-[a-z0-9_-]{1,64}/fn-[a-z0-9_-]{1,64}/[a-z0-9.-]+");
    }
    assertThat(Layout.path(new FunctionIdentifier(List.of(".."), "."))).doesNotContain(".");
  }

  @Test
  void letterCaseCountsOnAFileSystemThatIgnoresIt() {
    assertThat(Layout.path(List.of("Sales")))
        .isNotEqualToIgnoringCase(Layout.path(List.of("sales")));
  }

  @Test
  void refusesALaterFormatAndLeavesItAlone() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    Files.writeString(workspace.store().resolve(Layout.ROOT_FILE), "{\"format-version\": 2}");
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
    Path pointer = workspace.currentFile("n.f").resolveSibling(Layout.POINTER);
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
      assertThat(workspace.read(Contents::functions))
          .extracting(FunctionIdentifier::name)
          .containsExactly("f", "g");
    }
  }

  @Test
  void whatAKilledFirstPublishLeavesIsNotAFunction() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    Path pointer = workspace.currentFile("n.f").resolveSibling(Layout.POINTER);
    Files.move(pointer, pointer.resolveSibling(".pending"));

    assertThat(workspace.read(contents -> contents.listing(List.of("n"))).exists()).isFalse();
    assertThat(workspace.publish().succeeded()).contains("1 created");
  }

  @Test
  void aFileThatCannotBeWrittenChangesNothingAndLeavesNothing() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      workspace.publishScalar("n/" + name + ".yaml", "x");
    }
    Map<Path, String> before = workspace.storeFiles();
    Path obstacle = workspace.currentFile("n.b").resolveSibling(".pending").resolve("obstacle");
    Files.createDirectories(obstacle);
    for (String name : List.of("a", "b", "c")) {
      workspace.write("n/" + name + ".yaml", Workspace.scalar("x + 1"));
    }

    assertThat(workspace.publish().failed())
        .contains("fn-b", "No function in " + workspace.store() + " has changed", "again");
    assertThat(workspace.storeFiles()).isEqualTo(before);
    Files.delete(obstacle);
    assertThat(workspace.publish().succeeded()).contains("3 updated");
  }

  @Test
  void aFailureAmongTheSwapsNamesWhatChanged() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      workspace.publishScalar("n/" + name + ".yaml", "x");
    }
    Path pointer = workspace.currentFile("n.b").resolveSibling(Layout.POINTER);
    FunctionStore.Work<Path> dropAll =
        (contents, batch) -> {
          for (History history : contents.histories()) {
            batch.put(
                history.plus(
                    history.nextTime(Instant.now()),
                    Operation.DROP,
                    history.last().metadataFile(),
                    OptionalInt.empty(),
                    Attribution.NONE));
          }
          Files.delete(pointer);
          return Files.createDirectories(pointer.resolve("obstacle"));
        };

    assertThatThrownBy(() -> FunctionStore.open(workspace.store()).write(dropAll))
        .hasMessageStartingWith(
            "1 of 3 functions in " + workspace.store() + " have changed:\n  n.a\nMend");
    assertThat(workspace.history("n.a").current()).isEmpty();
    assertThat(workspace.history("n.c").current()).isPresent();
  }

  @Test
  void aListingIsKeptUntilAWriteAndNoticesOneThatLeftNoStamp() throws Exception {
    workspace.publishScalar("n/f.yaml", "x");
    workspace.publishScalar("n/g.yaml", "x");
    Path pointer = workspace.currentFile("n.f").resolveSibling(Layout.POINTER);
    String published = Files.readString(pointer);
    Contents contents = FunctionStore.open(workspace.store()).contents();
    eventually(
        () -> assertThat(contents.listing(List.of("n"))).isSameAs(contents.listing(List.of("n"))));

    workspace.onStore("drop", "n.f").succeeded();
    assertThat(contents.functions()).hasSize(1);
    Files.writeString(pointer, published);
    eventually(() -> assertThat(contents.functions()).hasSize(2));
  }
}
