package dev.icebergudf.cli.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A dot in a folder's name, and a folder within another, give one schema name in Trino. */
class NameConflictsTest {
  private static final String REFUSAL = "has the same name in Trino";

  private Workspace workspace;
  private Workspace other;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
    other = new Workspace(folder.resolve("other"), workspace.location());
  }

  @ParameterizedTest
  @CsvSource({"a.b/f, a/b/f", "a/b/f, a.b/f", "a.b/f, A/B/g", "a/b.c/f, a.b/c/f", "a.b/f, a/b/c/f"})
  void bothAreRefusedInOnePublishAndTheSecondInTwo(String first, String second) throws IOException {
    workspace.publishScalar(first + ".yaml", "x");
    other.write(second + ".yaml", Workspace.scalar("x"));

    assertThat(other.publish().failed()).contains(REFUSAL, "which is in the store");

    Workspace fresh = new Workspace(workspace.root().resolve("fresh"));
    fresh.write(first + ".yaml", Workspace.scalar("x"));
    fresh.write(second + ".yaml", Workspace.scalar("x"));
    assertThat(fresh.publish().failed()).contains(REFUSAL);
    assertThat(workspace.names()).hasSize(1);
  }

  @Test
  void aDotInAFunctionsOwnNameIsNoConflict() throws IOException {
    workspace.write("a/b.f.yaml", Workspace.scalar("x"));

    assertThat(workspace.publishScalar("a/b/f.yaml", "x")).contains("2 created");
  }

  @Test
  void aRollbackDoesNotBringOneBackBesideTheOther() throws IOException {
    workspace.publishScalar("a.b/f.yaml", "x");
    workspace.onStore("drop", "\"a.b\".f").succeeded();
    other.publishScalar("a/b/f.yaml", "x");

    assertThat(workspace.onStore("rollback", "\"a.b\".f").failed()).contains(REFUSAL);
  }

  @Test
  void aStoreThatHasBothOpensAndTakesChanges() throws IOException {
    workspace.publishScalar("a.b/f.yaml", "x + 1");
    Workspace apart = new Workspace(other.root());
    apart.publishScalar("a/b/f.yaml", "x + 2");
    Files.move(apart.store().resolve("ns-a"), workspace.store().resolve("ns-a"));
    Workspace third = new Workspace(workspace.root().resolve("third"), workspace.location());

    assertThat(workspace.body("\"a.b\".f")).isEqualTo("x + 1");
    assertThat(workspace.body("a.b.f")).isEqualTo("x + 2");
    assertThat(third.publishScalar("c/f.yaml", "x")).contains("1 created");
    assertThat(
            Workspace.run("copy", workspace.location(), workspace.root().resolve("backup"))
                .succeeded())
        .startsWith("3 copied");
    workspace.onStore("drop", "a.b.f").succeeded();
    assertThat(workspace.publishScalar("a.b/f.yaml", "x + 3")).contains("1 updated");
  }
}
