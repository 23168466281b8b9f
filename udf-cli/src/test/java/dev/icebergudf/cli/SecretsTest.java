package dev.icebergudf.cli;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace.Result;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plants a word in a secure body, and searches for it in all that the commands print. */
class SecretsTest {
  private static final String SECRET = "saffron";
  private static final String SECURE = "secure: true\n";

  private Workspace workspace;

  @BeforeEach
  void publish(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    workspace.publishScalar("n/f.yaml", "x");
    workspace.write("n/g.yaml", scalar("{trino: f(x)}"));
    workspace.write("n/h.yaml", scalar("{trino: x}"));
    workspace.write("n/f.yaml", SECURE + scalar("x + length('saffron')"));
    assertSilent(workspace.publish("--dry-run")).succeeded();
    assertSilent(workspace.publish()).succeeded();
  }

  @Test
  void throughAFunctionsLife() throws IOException {
    assertSilent(Workspace.run("export", workspace.sources(), "--dialect", "trino")).succeeded();
    assertSilent(workspace.onStore("rollback", "n.f")).failed();
    assertSilent(workspace.onStore("rollback", "n.f", "--allow-exposure", "--dry-run")).succeeded();
    try (FunctionServer server =
        FunctionServer.start(workspace.store(), ServerOptions.loopback(0))) {
      assertSilent(Workspace.run("show", "n.f", "--uri", server.uri()));
      assertSilent(Workspace.run("show", "n.f", "--uri", server.uri(), "--json"));
      assertSilent(workspace.onStore("rollback", "n.f", "--allow-exposure")).succeeded();
      assertSilent(Workspace.run("show", "n.f", "--uri", server.uri(), "--json", "--reveal"))
          .succeeded();
    }
    assertSilent(workspace.onStore("history", "n.f")).succeeded();
    assertSilent(workspace.publish("--dry-run")).succeeded();
  }

  @Test
  void whenTheBodyDoesNotParse() throws IOException {
    workspace.write("n/f.yaml", SECURE + scalar("{trino: x + 1 'saffron'}"));

    assertThat(assertSilent(workspace.publishAndParse("--allow-removal")).failed())
        .contains("does not parse");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "definitions: [{returns: int, sql: strpos('a', saffron)}]",
        "definitions: [{returns: int, sql: {trino: concat('a', 'saffron')}}]",
        "definitions: [{returns: int, sql: {trino: SELECT 1, saffron}}]",
        "definitions:\n  - returns: int\n    sql:\n      length('saffron: 1')",
        "definitions:\n  - returns: int\n    sql: 2\n    saffron: 1",
        "definitions:\n  - returns: int\n    sql: *saffron"
      })
  void whenYamlTakesTheBodyApart(String yaml) throws IOException {
    workspace.write("n/f.yaml", yaml + "\n" + SECURE);

    assertThat(assertSilent(workspace.publish()).failed()).contains("f.yaml:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"sql\":saffron,\"x\":",
        "\"sql\":\"a\",\"saffron\" ",
        "\"sql\":[\"saffron\"],\"x\":"
      })
  void whenTheStoredFileIsDamaged(String damage) throws IOException {
    Path file = workspace.currentFile("n.f");
    Files.writeString(file, Files.readString(file).replace("\"sql\":", damage));

    assertThat(assertSilent(workspace.onStore("history", "n.f")).succeeded()).contains("damaged");
    assertSilent(workspace.publish()).failed();
    assertSilent(Workspace.run("validate", file)).failed();
  }

  private static Result assertSilent(Result result) {
    assertThat(result.out() + result.err()).doesNotContainIgnoringCase(SECRET);
    return result;
  }
}
