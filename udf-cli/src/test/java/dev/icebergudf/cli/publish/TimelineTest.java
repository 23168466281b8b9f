package dev.icebergudf.cli.publish;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.Workspace.Result;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void eachRollbackGoesOneStepFurther() throws IOException {
    publish("1", "2", "3");

    assertThat(List.of(bodyAfterRollback(), bodyAfterRollback())).containsExactly("2", "1");
    assertThat(rollback().failed()).contains("n.f has no earlier version");
    Definition definition = workspace.current("n.f").definitions().get(0);
    assertThat(definition.versions()).hasSize(3);
    assertThat(workspace.current("n.f").definitionLog())
        .extracting(entry -> entry.definitionVersions().get(0).versionId())
        .containsExactly(1, 2, 3, 2, 1);
  }

  @Test
  void aVersionThatWasRolledBackIsNotMetAgain() throws IOException {
    publish("1", "2", "3");
    rollback().succeeded();
    publish("4");

    assertThat(List.of(bodyAfterRollback(), bodyAfterRollback())).containsExactly("2", "1");
  }

  @Test
  void restoresAllThatAPublishChanged() throws IOException {
    workspace.write("n/f.yaml", scalar("x") + "  - {returns: int, sql: 1}\ndoc: Old\n");
    workspace.publish().succeeded();
    workspace.write(
        "n/f.yaml",
        """
        secure: true
        definitions:
          - {parameters: [{name: y, type: int}], returns: long, sql: y}
          - {parameters: [{name: y, type: long}], returns: long, sql: y}
        """);
    workspace.publish("--allow-removal").succeeded();

    workspace.onStore("rollback", "n.f", "--allow-exposure").succeeded();
    assertThat(workspace.body("n.f")).isEqualTo("x");
    FunctionMetadata restored = workspace.current("n.f");
    assertThat(restored.definitions())
        .extracting(each -> each.parameters() + " " + each.returnType())
        .containsExactly("[x int] int", "[] int");
    assertThat(restored.doc()).contains("Old");
    assertThat(restored.secure()).isFalse();
  }

  @Test
  void rollbackUndoesADropAndThenGoesOn() throws IOException {
    publish("1", "2");
    FunctionMetadata before = workspace.current("n.f");
    Path file = workspace.currentFile("n.f");
    workspace.onStore("drop", "n.f").succeeded();

    assertThat(workspace.history("n.f").current()).isEmpty();
    assertThat(file).exists();
    assertThat(workspace.onStore("drop", "n.f").failed()).contains("n.f is already dropped");
    rollback().succeeded();
    assertThat(workspace.current("n.f")).isEqualTo(before);
    assertThat(bodyAfterRollback()).isEqualTo("1");
  }

  @Test
  void aPublishAfterADropIsANewFunction() throws IOException {
    publish("1");
    FunctionMetadata first = workspace.current("n.f");
    workspace.onStore("drop", "n.f").succeeded();
    publish("2");

    assertThat(workspace.current("n.f").functionUuid()).isNotEqualTo(first.functionUuid());
    rollback().succeeded();
    assertThat(workspace.current("n.f")).isEqualTo(first);
  }

  @Test
  void rollsBackToATimeInEitherDirection() throws IOException {
    publish("1", "2", "3");
    long firstLogged = workspace.current("n.f").definitionLog().get(0).timestampMillis();

    assertThat(bodyAfterRollback("--to", firstLogged)).isEqualTo("1");
    assertThat(bodyAfterRollback("--to", time(2).atOffset(ZoneOffset.ofHours(2)))).isEqualTo("3");
    assertThat(rollback("--to", time(2)).succeeded()).contains("already as it was");
    assertThat(bodyAfterRollback("--to", time(2).minusMillis(1))).isEqualTo("2");
  }

  @Test
  void refusesATimeWithNoVersion() throws IOException {
    publish("1");
    workspace.onStore("drop", "n.f").succeeded();

    assertThat(rollback("--to", "2001-01-01T00:00Z").failed()).contains("did not exist at 2001");
    assertThat(rollback("--to", time(1)).failed()).contains("n.f was dropped at");
    assertThat(rollback("--to", "2001-01-01 00:00").failed()).contains("a time with its zone");
  }

  @Test
  void reachesThePastOfImportedMetadata() throws IOException {
    workspace.write("n/f.json", Workspace.foreignMetadata());
    workspace.publish().succeeded();

    assertThat(bodyAfterRollback()).isEqualTo("cents * 2");
    assertThat(bodyAfterRollback("--to", 1710000000000L)).isEqualTo("cents * 3");
  }

  @Test
  void rollbackCuresADamagedFile() throws IOException {
    publish("1", "2");
    Path file = Files.writeString(workspace.currentFile("n.f"), "{");

    assertThat(workspace.publish().failed()).contains(file + " is damaged", "Roll back or drop");
    assertThat(workspace.onStore("history", "n.f").succeeded()).contains("version 1", "is damaged");
    assertThat(bodyAfterRollback()).isEqualTo("1");
    workspace.publish().succeeded();
    assertThat(workspace.body("n.f")).isEqualTo("2");
  }

  @Test
  void namesAMissingFunctionOrStore() throws IOException {
    assertThat(rollback().failed()).contains("There is no store at " + workspace.store());
    assertThat(workspace.store()).doesNotExist();
    publish("1");

    assertThat(workspace.onStore("drop", "n.F").failed())
        .contains("has no function n.F; did you mean n.f?");
    assertThat(workspace.onStore("history", "f").failed()).contains("expected namespace.name");
  }

  private void publish(String... bodies) throws IOException {
    for (String body : bodies) {
      workspace.publishScalar("n/f.yaml", body);
    }
  }

  private Result rollback(Object... flags) {
    return workspace.onStore("rollback", "n.f", flags);
  }

  private String bodyAfterRollback(Object... flags) throws IOException {
    rollback(flags).succeeded();
    return workspace.body("n.f");
  }

  private Instant time(int index) throws IOException {
    return workspace.history("n.f").changes().get(index).time();
  }
}
