package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedSetupTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void eachStatementRunsOnceInTheNamespaceOfItsFile() throws IOException {
    workspace.write("_common.yaml", "setup: [common]");
    workspace.write("../outside/more.yaml", "setup: [outside]");
    workspace.write(
        "b/eu/_rates.yml",
        "setup: [{include: ../../_common.yaml}, rates, {include: ../../a/f.yaml}]");
    workspace.write("b/g.yaml", "setup: [{include: eu/_rates.yml}, of g]\n" + scalar("x"));
    workspace.write(
        "a/f.yaml",
        "setup: [first, {include: ../b/g.yaml}, {include: ../_common.yaml}, {include: ../../outside/more.yaml}]\n"
            + scalar("x"));

    List<SourceFile> library = Sources.read(workspace.sources());

    assertThat(library).map(source -> source.identifier().toString()).containsExactly("a.f", "b.g");
    assertThat(library.get(0).setup())
        .map(each -> each.namespace() + " " + each.sql().in("trino").orElseThrow())
        .containsExactly("[a] first", "[a] common", "[b, eu] rates", "[b] of g", "[a] outside");
  }

  @Test
  void aSharedFileIsValidOnItsOwn() throws IOException {
    Path file = workspace.write("a/_tables.yaml", "doc: Orders\nsetup: [SELECT 1]");
    assertThat(Workspace.run("validate", file).succeeded()).contains("1 file is valid");
  }

  @Test
  void onlyAnUnderscoreAndNoDefinitionsMakeAFileShared() throws IOException {
    workspace.write("a/_private.yaml", "setup: [SELECT 1]\n" + scalar("x"));
    assertThat(workspace.publish().succeeded()).contains("create a._private");

    workspace.write("a/unfinished.yaml", "setup: [SELECT 1]");
    assertThat(workspace.publish().failed())
        .contains("unfinished.yaml:1: missing key 'definitions'");
  }

  @Test
  void aFaultInASharedFileIsReportedOnceAndThere() throws IOException {
    workspace.write("a/_tables.yaml", "setup:\n  - [SELECT 1]");
    workspace.write("a/f.yaml", "setup: [{include: _tables.yaml}]\n" + scalar("x"));
    workspace.write("a/g.yaml", "setup: [{include: _tables.yaml}]\n" + scalar("x"));
    assertThat(workspace.publish().failed()).contains("found 1 problem", "_tables.yaml:2: ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          absent.yaml        | absent.yaml: no such file
          g.yaml             | it has no 'setup'
          tables.sql         | takes the path of a .yaml file
          /tables.yaml       | takes the path of a .yaml file
          .                  | takes the path of a .yaml file
          f.yaml, trino: x   | unknown key 'trino'
          """)
  void saysWhyAFileCannotBeIncluded(String name, String message) throws IOException {
    workspace.write("a/g.yaml", scalar("x"));
    workspace.write("a/f.yaml", "setup: [{include: " + name + "}]\n" + scalar("x"));
    assertThat(workspace.publish().failed()).contains("f.yaml:1: ", message);
  }
}
