package dev.icebergudf.server.store.folder;

import static dev.icebergudf.server.TestStore.failureOf;
import static dev.icebergudf.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.TestStore;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest {
  private TestStore store;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    store = TestStore.in(folder);
  }

  @Test
  void everyNameHasAFolderOfItsOwnInsideTheStore() throws IOException {
    List<FunctionIdentifier> functions =
        store.putNamed(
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

    assertThat(store.read(Contents::functions)).containsExactlyInAnyOrderElementsOf(functions);
    for (FunctionIdentifier function : functions) {
      assertThat(store.folder().relativize(store.currentFile(function.toString())).toString())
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
    store.put("x", "n.f");
    Files.writeString(store.folder().resolve(Layout.ROOT_FILE), "{\"format-version\": 2}");
    Map<Path, String> before = store.files();

    assertThat(List.of(failureOf(() -> store.put("x", "n.f")), failureOf(() -> store.drop("n.f"))))
        .allSatisfy(error -> assertThat(error).contains("has format version 2", "upgrade"));
    assertThat(store.files()).isEqualTo(before);
  }

  @Test
  void makesAStoreOnlyOfAFolderThatIsEmpty() throws IOException {

    Files.createFile(Files.createDirectory(store.folder()).resolve(".gitkeep"));
    Path notes = Files.createFile(store.folder().resolve("notes.txt"));

    assertThat(failureOf(() -> store.put("x", "n.f"))).contains(store.folder() + " is not a store");
    assertThat(failureOf(() -> FolderStore.openOrNew(notes)))
        .contains(notes + ": it is not a folder");
    Files.delete(notes);
    store.put("x", "n.f");
    assertThat(store.history("n.f").changes()).hasSize(1);
  }

  @Test
  void aDamagedPointerHurtsOnlyItsFunction() throws IOException {
    store.put("x", "n.f");
    Path pointer = store.currentFile("n.f").resolveSibling(FolderStore.POINTER);
    String intact = Files.readString(pointer);

    for (String damage :
        List.of(
            "",
            "[]",
            intact.substring(0, 40),
            intact.replace("00001-", "../../../00001-"),
            intact.replace("\"f\"", "\"g\""),
            intact.replace("\"publish\"", "\"rollback\", \"restores\": 1"))) {
      Files.writeString(pointer, damage);

      assertThatThrownBy(() -> store.history("n.f"))
          .hasMessageStartingWith(pointer + " is damaged");
      store.put("x + " + damage.length(), "n.g");
      assertThat(store.read(Contents::functions))
          .extracting(FunctionIdentifier::name)
          .containsExactly("f", "g");
    }
  }

  @Test
  void whatAKilledFirstPublishLeavesIsNotAFunction() throws IOException {
    store.put("x", "n.f");
    Path pointer = store.currentFile("n.f").resolveSibling(FolderStore.POINTER);
    Files.move(pointer, pointer.resolveSibling(".pending"));

    assertThat(store.read(contents -> contents.listing(List.of("n"))).exists()).isFalse();
    store.put("x", "n.f");
    assertThat(store.history("n.f").changes()).hasSize(1);
  }

  @Test
  void aFileThatCannotBeWrittenChangesNothingAndLeavesNothing() throws IOException {
    store.put("x", "n.a", "n.b", "n.c");
    Map<Path, String> before = store.files();
    Path obstacle = store.currentFile("n.b").resolveSibling(".pending").resolve("obstacle");
    Files.createDirectories(obstacle);
    assertThat(failureOf(() -> store.put("x + 1", "n.a", "n.b", "n.c")))
        .contains("fn-b", "No function in " + store.folder() + " has changed", "again");
    assertThat(store.files()).isEqualTo(before);
    Files.delete(obstacle);
    store.put("x + 1", "n.a", "n.b", "n.c");
    assertThat(store.read(Contents::histories))
        .map(history -> history.changes().size())
        .containsExactly(2, 2, 2);
  }

  @Test
  void aFailureAmongTheSwapsNamesWhatChanged() throws IOException {
    store.put("x", "n.a", "n.b", "n.c");
    Path pointer = store.currentFile("n.b").resolveSibling(FolderStore.POINTER);
    FunctionStore.Work<Path> dropAll =
        (contents, batch) -> {
          for (History history : contents.histories()) {
            batch.put(TestStore.dropped(history));
          }
          Files.delete(pointer);
          return Files.createDirectories(pointer.resolve("obstacle"));
        };

    assertThatThrownBy(() -> FolderStore.open(store.folder()).write(dropAll))
        .hasMessageStartingWith(
            "1 of 3 functions in " + store.folder() + " have changed:\n  n.a\nMend");
    assertThat(store.history("n.a").current()).isEmpty();
    assertThat(store.history("n.c").current()).isPresent();
  }

  @Test
  void aListingIsKeptUntilAWriteAndNoticesOneThatLeftNoStamp() throws Exception {
    store.put("x", "n.f");
    store.put("x", "n.g");
    Path pointer = store.currentFile("n.f").resolveSibling(FolderStore.POINTER);
    String published = Files.readString(pointer);
    Contents contents = FolderStore.open(store.folder()).contents();
    eventually(
        () -> assertThat(contents.listing(List.of("n"))).isSameAs(contents.listing(List.of("n"))));

    store.drop("n.f");
    assertThat(contents.functions()).hasSize(1);
    Files.writeString(pointer, published);
    eventually(() -> assertThat(contents.functions()).hasSize(2));
  }
}
