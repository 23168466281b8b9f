package dev.icebergudf.cli.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for a store of either kind. */
@ParameterizedClass
@EnumSource
class EitherStoreTest {
  @Parameter StoreKind kind;
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) throws Exception {
    workspace = kind.workspace(folder);
  }

  @Test
  void keepsAFunctionsWholeLife() throws IOException {
    assertThat(workspace.publishScalar("n/f.yaml", "x + 1")).contains("1 created");
    assertThat(workspace.publishScalar("n/f.yaml", "x + 2")).contains("1 updated");
    assertThat(workspace.publish().succeeded()).contains("1 unchanged");
    workspace.onStore("rollback", "n.f", "--message", "Too much").succeeded();
    assertThat(workspace.body("n.f")).isEqualTo("x + 1");
    workspace.onStore("drop", "n.f").succeeded();
    assertThat(workspace.names()).isEmpty();
    assertThat(workspace.read(contents -> contents.listing(List.of("n"))).exists()).isTrue();
    workspace.onStore("rollback", "n.f").succeeded();

    assertThat(workspace.body("n.f")).isEqualTo("x + 1");
    assertThat(workspace.onStore("history", "n.f").succeeded())
        .containsSubsequence("publish", "publish", "rollback", "> Too much", "drop", "(current)");
  }

  @Test
  void isMadeOnlyByAPublish() throws Exception {
    workspace.write("n/f.yaml", Workspace.scalar("x"));

    assertThat(workspace.publish("--dry-run").succeeded()).contains("1 to create");
    assertThat(workspace.onStore("history", "n.f").failed())
        .contains("There is no store at " + workspace.location() + ": publish makes one");
    assertThat(kind.onDisk(workspace)).doesNotExist();
  }

  @Test
  void isNotMadeAmongOtherFiles() throws IOException {
    Workspace inner = new Workspace(workspace.root(), workspace.location() + "/inner");
    inner.publishScalar("n/f.yaml", "x");

    assertThat(workspace.publish().failed()).contains(workspace.location() + " is not a store");
    assertThat(new Workspace(workspace.root(), workspace.location() + "/in").publish().succeeded())
        .contains("1 created");
  }

  @Test
  void holdsAnyNameAtAnyLocation() throws IOException {
    Workspace odd = new Workspace(workspace.root(), workspace.location() + "/a b+c%2F?d#e/");
    List<FunctionIdentifier> functions =
        odd.publishNamed("../../x", "a/b", "a b", "größe", "名前", "x".repeat(1000));

    assertThat(odd.read(Contents::functions)).containsExactlyInAnyOrderElementsOf(functions);
    for (FunctionIdentifier function : functions) {
      assertThat(odd.body(function.toString())).isEqualTo("x");
    }
  }

  @Test
  void aReviewSeesEachChangeFirstAndMayRefuseIt() throws IOException {
    workspace.publishScalar("n/f.yaml", "x + 1");
    workspace.publishScalar("n/other.yaml", "x");
    workspace.publishScalar("n/f.yaml", "x + 2");
    workspace.write("n/f.yaml", Workspace.scalar("x + 3"));
    History before = workspace.history("n.f");
    Review refusal =
        (edits, stored) -> {
          assertThat(edits).hasSize(1);
          throw new IOException(
              "%s to %s among %s"
                  .formatted(
                      Workspace.body(edits.get(0).before().orElseThrow()),
                      edits.get(0).after().map(Workspace::body).orElse("nothing"),
                      stored.functions()));
        };

    try (FunctionStore store = StoreLocation.parse(workspace.location()).open()) {
      WriteOptions refusing = Workspace.reviewedBy(refusal, /* dryRun= */ false);
      Publisher publisher = new Publisher(store, refusing);
      assertThatThrownBy(() -> publisher.publish(Sources.read(workspace.sources())))
          .hasMessage("x + 2 to x + 3 among [n.f, n.other]");
      Timeline timeline = new Timeline(store, before.function());
      assertThatThrownBy(() -> timeline.stepBack(refusing))
          .hasMessageStartingWith("x + 2 to x + 1");
      assertThatThrownBy(() -> timeline.drop(refusing)).hasMessageStartingWith("x + 2 to nothing");
      WriteOptions dryRun = Workspace.reviewedBy((edits, stored) -> {}, /* dryRun= */ true);
      assertThat(timeline.drop(dryRun).after()).isEmpty();
    }
    assertThat(workspace.history("n.f")).isEqualTo(before);
  }

  @Test
  void aCopyThereAndBackHasEveryByte() throws Exception {
    Workspace original = formatOneStore();
    Workspace back = new Workspace(workspace.root().resolve("back"));

    assertThat(copy(original, workspace).succeeded()).isEqualTo("4 copied, 0 unchanged.\n");
    assertThat(copy(workspace, back).succeeded()).isEqualTo("4 copied, 0 unchanged.\n");

    assertThat(files(back)).isEqualTo(files(original));
    workspace.onStore("rollback", "fin.old").succeeded();
    assertThat(workspace.body("fin.old")).isEqualTo("x");
  }

  @Test
  void aCopyIsBroughtUpToDateAndNeverOverwritten() throws Exception {
    Workspace original = formatOneStore();
    copy(original, workspace).succeeded();
    original.publishScalar("fin/eu/vat.yaml", "x * 22");

    assertThat(copy(original, workspace).succeeded()).isEqualTo("1 copied, 3 unchanged.\n");
    assertThat(workspace.history("fin.eu.vat")).isEqualTo(original.history("fin.eu.vat"));

    workspace.onStore("drop", "fin.triple").succeeded();
    original.publishScalar("fin/eu/vat.yaml", "x * 23");
    assertThat(copy(original, workspace).failed()).contains("has changes to fin.triple");
    assertThat(workspace.body("fin.eu.vat")).isEqualTo("x * 22");
  }

  @Test
  void aDamagedHistoryStopsACopy() throws Exception {
    Workspace original = formatOneStore();
    Path pointer = original.currentFile("fin.triple").resolveSibling("current.json");
    Files.writeString(pointer, "{");

    assertThat(copy(original, workspace).failed())
        .contains(pointer + " is damaged", "nothing was copied");
  }

  @Test
  void aCopyIsNeverMadeInsideItsSourceOrAroundIt() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    String store = workspace.location();

    for (String other : List.of(store, store + "/", store + "/backup", store + "/a/b")) {
      assertThat(Workspace.run("copy", store, other).failed()).contains("inside the other");
      assertThat(Workspace.run("copy", other, store).failed()).contains("inside the other");
    }
    assertThat(Workspace.run("copy", store, store + "-backup").succeeded()).startsWith("1 copied");
  }

  private Workspace formatOneStore() throws Exception {
    Workspace original = new Workspace(Files.createDirectory(workspace.root().resolve("old")));
    FolderFormatTest.copyFixture(original.store());
    return original;
  }

  private static Workspace.Result copy(Workspace from, Workspace to) {
    return Workspace.run("copy", from.location(), to.location());
  }

  private static Map<Path, String> files(Workspace workspace) throws IOException {
    Map<Path, String> files = new HashMap<>();
    workspace
        .storeFiles()
        .forEach((file, text) -> files.put(workspace.store().relativize(file), text));
    files.keySet().removeIf(file -> file.toString().startsWith("."));
    return files;
  }
}
