package dev.icebergudf.cli.publish;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a reviewer sees before a change, and after it. */
class ReviewTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void aDryRunShowsEachChangeOfTheSqlOnce() throws IOException {
    workspace.publishScalar("n/f.yaml", "|\n      x\n      + 1\n      + é");
    workspace.write(
        "n/f.yaml",
        scalar("|\n      x\n      + 2\n      + é")
            + "  - {returns: int, sql: {trino: 1, spark: 2}}\n");

    assertThat(workspace.publish("--dry-run").succeeded())
        .isEqualTo(
            """
            update n.f
              change (int) version 1 -> 2: trino sql, spark sql
              add () version 1 [trino, spark]
              --- (int) trino, spark
              @@ -1,3 +1,3 @@
               x
              -+ 1
              ++ 2
               + é
              --- () trino
              @@ -0,0 +1 @@
              +1
              --- () spark
              @@ -0,0 +1 @@
              +2
            Dry run, nothing written: 0 to create, 1 to update, 0 unchanged.
            """);
    assertThat(workspace.publish().succeeded()).doesNotContain("@@");
  }

  @Test
  void aDryRunShowsWhatIsRemovedAndNothingForADoc() throws IOException {
    workspace.publishScalar("n/f.yaml", "{trino: x, spark: x + 7}");
    workspace.write("n/f.yaml", "doc: New\n" + scalar("{trino: x}"));
    assertThat(workspace.publish("--dry-run", "--allow-removal").succeeded())
        .contains("--- (int) spark\n  @@ -1 +0,0 @@\n  -x + 7\n")
        .containsOnlyOnce("---");
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true"})
  void aDryRunNeverShowsASecureBody(boolean before, boolean after) throws IOException {
    workspace.write("n/f.yaml", "secure: " + before + "\n" + scalar("x + length('saffron')"));
    workspace.publish().succeeded();
    workspace.write("n/f.yaml", "secure: " + after + "\n" + scalar("x - length('saffron')"));
    assertThat(workspace.publish("--dry-run", "--allow-exposure").succeeded())
        .contains("is secure")
        .doesNotContain("saffron");
  }

  @Test
  void theHistorySaysWhoAndWhy() throws IOException {
    workspace.write("n/f.yaml", scalar("x"));
    workspace.publish("--message", "Für \"EU\"\r\n\r\nSecond line\n").succeeded();
    workspace.onStore("drop", "n.f", "--author", "ci", "--message", "Unused").succeeded();
    workspace
        .onStore("rollback", "n.f", "--author", "on call", "--message", "It was used")
        .succeeded();

    assertThat(workspace.onStore("history", "n.f").succeeded().replaceAll("\\S+Z", "T"))
        .isEqualTo(
            """
            T  publish
              by %s
              > Für "EU"
              >
              > Second line
              (int) version 1 [trino, spark]
            T  drop
              by ci
              > Unused
            T  rollback to T  (current)
              by on call
              > It was used
              (int) version 1 [trino, spark]
            """
                .formatted(System.getProperty("user.name")));
  }

  @Test
  void refusesAMessageThatCouldForgeOrSwampTheHistory() throws IOException {
    workspace.write("n/f.yaml", scalar("x"));
    assertThat(workspace.publish("--message", "a\u001b[2J").failed()).contains("control character");
    assertThat(workspace.publish("--author", "a\nb").failed()).contains("control character");
    assertThat(workspace.publish("--message", "a".repeat(2001)).failed()).contains("at most 2000");
    assertThat(workspace.store()).doesNotExist();
  }
}
