package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.run;
import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void pathsGiveTheNames() throws IOException {
    workspace.write("fin/eu/vat.yaml", scalar("x"));
    workspace.write("v1.2/a.b.yml", scalar("x"));
    workspace.write("fin/triple.metadata.json", Workspace.foreignMetadata());
    workspace.write("fin/README.md", "Not a source");
    workspace.write("fin/._vat.yaml", "Not a source");
    workspace.write(".github/workflows/ci.yml", "Not a source");

    assertThat(Sources.read(workspace.sources()))
        .extracting(source -> source.identifier().levels())
        .containsExactly(
            List.of("fin", "eu", "vat"), List.of("fin", "triple"), List.of("v1.2", "a.b"));
  }

  @Test
  void aStoreAmongTheSourcesIsPassedOver() throws IOException {
    workspace.write("n/f.yaml", scalar("x"));
    Path store = workspace.sources().resolve("store");
    run("publish", workspace.sources(), "--store", store, "--no-parse").succeeded();

    assertThat(run("publish", workspace.sources(), "--store", store).succeeded())
        .isEqualTo("0 created, 0 updated, 1 unchanged.\n");
  }

  @Test
  void validateTakesAnyPartOfALibrary() throws IOException {
    Path file = workspace.write("n/f.yaml", scalar("x"));
    workspace.write("n/g.json", "\uFEFF" + Workspace.foreignMetadata().replace("\n", "\r\n"));

    assertThat(run("validate", file).succeeded()).isEqualTo("1 file is valid.\n");
    assertThat(run("validate", file.getParent()).succeeded()).isEqualTo("2 files are valid.\n");
    assertThat(run("publish", file.getParent(), "--store", workspace.store()).failed())
        .contains("f.yaml: a function needs a namespace; move it to <namespace>/f.yaml");
  }

  @Test
  void validateReportsEveryPath() throws IOException {
    Path yaml = workspace.write("n/f.yaml", scalar(""));
    Path json =
        workspace.write(
            "n/g.json", Workspace.foreignMetadata().replace("\"udf\"", "\"procedure\""));
    Path text = workspace.write("n/h.txt", "");
    Path missing = workspace.root().resolve("missing");
    Path empty = Files.createDirectory(workspace.root().resolve("empty"));
    Path link = Files.createSymbolicLink(yaml.resolveSibling("link.yaml"), missing);

    assertThat(run("validate", workspace.sources(), text, missing, empty).failed())
        .startsWith("error: found 6 problems\n")
        .contains(
            yaml + ":4: 'sql' is empty",
            json + ": $.definitions[0].function-type",
            text + ": not a .yaml, .yml or .json file",
            link + ": not a file that can be read",
            missing + ": no such file or folder",
            empty + ": holds no function sources");
  }

  @Test
  void namesALinkThatLoops() throws IOException {
    Path file = workspace.write("n/f.yaml", scalar("x"));
    Path link = Files.createSymbolicLink(file.resolveSibling("loop"), workspace.sources());

    assertThat(workspace.publish().failed()).contains(link + ": links to a folder that holds it");
  }

  @Test
  void refusesNamesThatEnginesCannotTellApart() throws IOException {
    workspace.write("n/f.yaml", scalar("x"));
    workspace.write("n/f.yml", scalar("x"));
    workspace.write("n/Vat.yaml", scalar("x"));
    workspace.write("n/vat.yml", scalar("x"));
    workspace.write("n/a\u001fb.yaml", scalar("x"));

    assertThat(run("validate", workspace.sources()).failed())
        .contains(
            "f.yml: function n.f is also defined in ",
            "vat.yml: function n.vat differs only in letter case from n.Vat",
            "a name cannot hold a control character");
  }
}
