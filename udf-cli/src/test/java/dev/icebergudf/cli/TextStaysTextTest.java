package dev.icebergudf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a source's author wrote can neither steer a reader's terminal nor forge a line of ours. */
class TextStaysTextTest {
  private static final String NAME = "n.f\u202e";

  private Workspace workspace;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    workspace.write(
        "n/f\u202e.yaml",
        """
        doc: "red \\e[31m\\r  secure: true"
        properties:
          "k\\n  secure: true\\n  property x": "v\\nsecure: true\\x9b2J"
        definitions:
          - parameters: [{name: x, type: int, doc: "\\e]0;title\\a"}]
            returns: int
            sql: "x /* \\e[8m \\u202e */"
        """);
  }

  @Test
  void inCommandsOnAStore() {
    for (String out :
        List.of(
            workspace.publish("--dry-run").succeeded(),
            workspace.publish().succeeded(),
            workspace.onStore("drop", NAME).succeeded(),
            workspace.onStore("drop", NAME).failed(),
            workspace.onStore("rollback", NAME).succeeded())) {
      assertHarmless(out);
      assertThat(out).contains("n.f\\u202e");
    }
  }

  @Test
  void inAHistory() throws IOException {
    workspace.publish("--author", "AUTHOR", "--message", "MESSAGE").succeeded();
    Path pointer = workspace.currentFile(NAME).resolveSibling("current.json");
    Files.writeString(
        pointer,
        Files.readString(pointer).replace("AUTHOR", "a\\nb").replace("MESSAGE", "\\u001b[2J\\rc"));

    assertThat(workspace.onStore("history", NAME).succeeded())
        .contains("\n  by a\\nb\n  > \\u001b[2J\n  > c\n");
  }

  @Test
  void inCommandsOnACatalog() throws IOException {
    workspace.publish().succeeded();
    // No source can have such a name, but another catalog's function can.
    workspace.publishNamed("\u001b[2J\ng");
    try (FunctionServer server =
        FunctionServer.start(workspace.store(), ServerOptions.loopback(0))) {
      String shown = Workspace.run("show", NAME, "--uri", server.uri()).succeeded();
      String json = Workspace.run("show", NAME, "--json", "--uri", server.uri()).succeeded();

      assertHarmless(shown + json);
      assertThat(shown.lines().filter(line -> line.matches(" {0,2}secure.*")))
          .containsExactly("  secure: false");
      assertThat(FunctionMetadataParser.fromJson(json)).isEqualTo(workspace.current(NAME));
      assertThat(Workspace.run("list", "--uri", server.uri()).succeeded())
          .isEqualTo("\\u001b[2J\\ng.\\u001b[2J\\ng\nn.f\\u202e\n");
    }
  }

  private static void assertHarmless(String output) {
    assertThat(output).doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n]]");
  }
}
