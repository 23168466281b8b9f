package dev.icebergudf.cli.publish;

import static dev.icebergudf.cli.Workspace.foreignMetadata;
import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishTest {
  private static final String SECOND_OVERLOAD = "  - {returns: int, sql: 1}\n";

  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void printsWhatChangesAndKeepsEarlierFiles() throws IOException {
    assertThat(workspace.publishScalar("n/f.yaml", "x"))
        .isEqualTo(
            """
            create n.f
              (int) version 1 [trino, spark]
            1 created, 0 updated, 0 unchanged.
            """);
    Path firstFile = workspace.currentFile("n.f");
    FunctionMetadata first = workspace.current("n.f");

    workspace.write("n/f.yaml", scalar("{trino: x + 1, spark: x}") + SECOND_OVERLOAD + "doc: New");

    assertThat(workspace.publish().succeeded())
        .isEqualTo(
            """
            update n.f
              change (int) version 1 -> 2: trino sql
              add () version 1 [trino, spark]
              change doc
            0 created, 1 updated, 0 unchanged.
            """);
    assertThat(workspace.body("n.f")).isEqualTo("x + 1");
    assertThat(workspace.current("n.f").functionUuid()).isEqualTo(first.functionUuid());
    assertThat(workspace.current("n.f").definitionLog()).hasSize(2);
    assertThat(FunctionMetadataParser.fromJson(Files.readString(firstFile))).isEqualTo(first);
  }

  @Test
  void anUnchangedFunctionWritesNothing() throws IOException {
    workspace.write("n/g.json", foreignMetadata());
    workspace.publishScalar("n/f.yaml", "x");
    Map<Path, String> before = workspace.storeFiles();

    assertThat(workspace.publishScalar("n/f.yaml", "{spark: x, trino: x}"))
        .isEqualTo("0 created, 0 updated, 2 unchanged.\n");
    assertThat(workspace.storeFiles()).isEqualTo(before);
  }

  @Test
  void aDocAloneMakesNoVersion() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");

    assertThat(workspace.publishScalar("n/f.yaml", "x\n    doc: Same"))
        .contains("change (int): doc");
    assertThat(workspace.current("n.f").definitions().get(0).versions()).hasSize(1);
  }

  @Test
  void aDryRunWritesNothing() throws IOException {
    workspace.write("n/f.yaml", scalar("x"));
    assertThat(workspace.publish("--dry-run").succeeded()).contains("create n.f", "1 to create");
    assertThat(workspace.store()).doesNotExist();

    workspace.publish().succeeded();
    Map<Path, String> before = workspace.storeFiles();
    workspace.write("n/f.yaml", scalar("x + 1"));
    assertThat(workspace.publish("--dry-run").succeeded()).contains("version 1 -> 2");
    assertThat(workspace.storeFiles()).isEqualTo(before);
  }

  @Test
  void oneInvalidFileStopsThemAll() throws IOException {
    workspace.write("n/a.yaml", scalar("x"));
    workspace.write("n/z.yaml", scalar(""));

    assertThat(workspace.publish().failed()).contains("z.yaml:4");
    assertThat(workspace.store()).doesNotExist();
  }

  @Test
  void removalTakesAFlag() throws IOException {
    workspace.write("n/f.yaml", scalar("x") + SECOND_OVERLOAD);
    workspace.publish().succeeded();
    Map<Path, String> before = workspace.storeFiles();
    workspace.write("n/a.yaml", scalar("x"));
    workspace.write("n/f.yaml", scalar("{trino: x}"));

    assertThat(workspace.publish().failed())
        .contains(
            "n.f would lose the spark dialect of (int); pass --allow-removal",
            "n.f would lose the overload ()");
    workspace.publish("--dry-run").failed();
    assertThat(workspace.storeFiles()).isEqualTo(before);

    assertThat(workspace.publish("--allow-removal").succeeded()).contains("remove the overload ()");
    assertThat(workspace.current("n.f").definitions())
        .singleElement()
        .satisfies(kept -> assertThat(kept.currentVersion().dialects()).containsExactly("trino"));
  }

  @Test
  void aFunctionWhoseSourceIsGoneStays() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    Files.delete(workspace.sources().resolve("n/f.yaml"));
    workspace.publishScalar("n/g.yaml", "x + 1");

    assertThat(workspace.body("n.f")).isEqualTo("x");
  }

  @Test
  void refusesANameThatTheStoreHasInAnotherCase() throws IOException {
    workspace.publishScalar("fin/vat.yaml", "x");
    Workspace other = new Workspace(workspace.root().resolve("other"));
    other.write("fin/VAT.yaml", scalar("x"));
    Workspace third = new Workspace(workspace.root().resolve("third"));
    third.write("Fin/net.yaml", scalar("x"));

    assertThat(workspace.onStore("publish", other.sources()).failed())
        .contains("function fin.VAT differs only in letter case from fin.vat");
    assertThat(workspace.onStore("publish", third.sources()).failed())
        .contains("namespace Fin differs only in letter case from fin");

    workspace.onStore("drop", "fin.vat").succeeded();
    workspace.onStore("publish", other.sources()).succeeded();
    assertThat(workspace.onStore("rollback", "fin.vat").failed())
        .contains("Cannot restore fin.vat", "letter case from fin.VAT");
  }

  @Test
  void jsonKeepsWhatTheSpecDoesNotName() throws IOException {
    workspace.write("n/f.json", foreignMetadata());
    workspace.publish().succeeded();
    assertThat(workspace.current("n.f"))
        .isEqualTo(FunctionMetadataParser.fromJson(foreignMetadata()));

    workspace.write("n/f.json", foreignMetadata().replace("* 3", "* 4").replace("pricing", "tax"));
    assertThat(workspace.publish().succeeded()).contains("version 2 -> 3");
    assertThat(Files.readString(workspace.currentFile("n.f")))
        .contains("\"team\":\"tax\"", "x-unit", "x-reviewed", "\"x-cost\":1.50");
    assertThat(workspace.current("n.f").definitions().get(0).currentVersion().representations())
        .extracting(body -> body.type())
        .containsExactly("sql", "wasm");
  }

  @Test
  void yamlCannotSilentlyLoseAnUnknownRepresentation() throws IOException {
    Path json = workspace.write("n/f.json", foreignMetadata());
    workspace.publish().succeeded();
    Files.delete(json);
    workspace.write("n/f.yaml", scalar("x").replace("int", "long"));

    assertThat(workspace.publish().failed()).contains("lose the wasm representation of (long)");
  }
}
