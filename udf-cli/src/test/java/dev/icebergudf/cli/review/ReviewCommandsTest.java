package dev.icebergudf.cli.review;

import static dev.icebergudf.cli.Workspace.scalar;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Main;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.callers.ViewCatalog;
import dev.icebergudf.testing.CatalogServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The bodies are in Trino's dialect alone, since each command starts the parsers that it needs. */
class ReviewCommandsTest {
  @RegisterExtension final CatalogServer server = new CatalogServer();
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void publishKeepsAWorkingBodyFromOneThatDoesNotParse() throws IOException {
    workspace.publishScalar("n/f.yaml", "{trino: x}");
    workspace.write("n/f.yaml", scalar("{trino: x +* (}"));
    workspace.write("n/g.yaml", scalar("{trino: x}"));
    Map<Path, String> before = workspace.storeFiles();

    assertThat(workspace.publishAndParse().failed())
        .contains("f.yaml:4: the trino body of (int) does not parse at its line 1:4: mismatched");
    assertThat(workspace.storeFiles()).isEqualTo(before);

    assertThat(workspace.publish())
        .returns(0, Workspace.Result::status)
        .returns("", Workspace.Result::err);
    assertThat(workspace.publishAndParse().succeeded()).contains("2 unchanged");
    assertThat(workspace.publishAndParse("--strict").failed()).contains("does not parse");
  }

  @Test
  void noParseSaysWhichCallersItCouldNotCheck() throws IOException {
    workspace.write("n/g.yaml", scalar("f(x)"));
    workspace.publishScalar("n/f.yaml", "x");
    workspace.write("n/f.yaml", scalar("x").replace("returns: int", "returns: long"));

    assertThat(workspace.publish().err())
        .contains("could not check for calls in n.g (--no-parse was given)");
  }

  @Test
  void aChangeThatCanBreakCallersIsAWarningUnlessStrict() throws IOException {
    workspace.publishScalar("n/f.yaml", "{duckdb: x}");
    workspace.write("n/f.yaml", scalar("{duckdb: x}").replace("returns: int", "returns: long"));
    workspace.write("n/a.yaml", scalar("{duckdb: x}"));
    Map<Path, String> before = workspace.storeFiles();

    assertThat(workspace.publish("--strict").failed()).contains("returns long in place of int");
    Workspace.Result dryRun = workspace.publish("--strict", "--dry-run");
    assertThat(dryRun.failed()).contains("found 1 warning");
    assertThat(dryRun.out()).contains("update n.f");
    assertThat(workspace.storeFiles()).isEqualTo(before);

    Workspace.Result published = workspace.publish();
    assertThat(published.succeeded()).contains("1 updated");
    assertThat(published.err()).startsWith("warning: n.f(int) returns long in place of int");

    before = workspace.storeFiles();
    assertThat(workspace.onStore("rollback", "n.f", "--strict").failed())
        .contains("returns int in place of long");
    assertThat(workspace.storeFiles()).isEqualTo(before);
  }

  @Test
  void aStrictDropFailsOnlyWhileAFunctionCallsIt() throws IOException {
    workspace.write("n/g.yaml", scalar("{trino: f(x)}"));
    workspace.publishScalar("n/f.yaml", "x");
    Map<Path, String> before = workspace.storeFiles();

    assertThat(workspace.onStore("drop", "n.f", "--strict").failed())
        .contains("warning: n.f is dropped; it is called by n.g\n");
    assertThat(workspace.storeFiles()).isEqualTo(before);

    Workspace.Result dropped = workspace.onStore("drop", "n.g", "--strict");
    assertThat(dropped.succeeded()).startsWith("Dropped n.g.");
    assertThat(dropped.err()).startsWith("note: n.g is dropped; no stored function calls it");
    assertThat(workspace.onStore("rollback", "n.g", "--strict").succeeded()).startsWith("Rolled");
  }

  @Test
  void aStrictDropThatWouldBreakAViewFails() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    new ViewCatalog(server)
        .put("sales.totals", "lake", List.of("n"), Map.of("trino", "SELECT f(1)"));
    Map<Path, String> before = workspace.storeFiles();

    assertThat(
            workspace
                .onStore(
                    "drop", "n.f", "--strict", "--uri", server.uri(), "--property=token=letmein")
                .failed())
        .startsWith("warning: n.f is dropped; it is called by the view sales.totals\n");
    assertThat(workspace.onStore("drop", "n.f", "--uri", server.uri()).failed())
        .contains("Cannot search the views");
    assertThat(workspace.onStore("drop", "n.f", "--sql", workspace.root().resolve("no")).failed())
        .contains("no such file or folder");
    assertThat(workspace.storeFiles()).isEqualTo(before);
  }

  @Test
  void callersPrintsATableAndWhatItCouldNotRead() throws IOException {
    workspace.write("n/g.yaml", scalar("{trino: f(x)}"));
    workspace.write("n/foreign.yaml", scalar("{duckdb: g(x)}"));
    workspace.publishScalar("n/f.yaml", "x");
    new ViewCatalog(server)
        .put("sales.totals", "lake", List.of("n"), Map.of("trino", "SELECT g(1)"));

    Workspace.Result result =
        workspace.onStore(
            "callers", "n.f", "--strict", "--uri", server.uri(), "--property=token=letmein");

    assertThat(result.out())
        .isEqualTo(
            """
            KIND       CALLER         CALL
            function   n.g            calls n.f
            view       sales.totals   calls lake.n.g
            n.f has 1 direct and 1 indirect callers in 3 stored functions and 1 view. What could not be checked may hold more.
            """);
    assertThat(result.failed())
        .startsWith("warning: could not check for calls in n.foreign: only trino and spark");
  }

  @Test
  void callersKnowsADroppedFunctionAndNoMisspeltOne() throws IOException {
    workspace.publishScalar("n/f.yaml", "x");
    workspace.onStore("drop", "n.f").succeeded();

    assertThat(workspace.onStore("callers", "n.f").succeeded()).startsWith("n.f has 0 direct");
    assertThat(workspace.onStore("callers", "n.ff").failed()).contains("has no function n.ff");
  }

  @Test
  void aDryRunNamesTheFunctionsThatHaveLostTheirSource() throws IOException {
    Path lost = workspace.write("old/g.yaml", scalar("x"));
    workspace.publishScalar("n/f.yaml", "x");
    Files.delete(lost);

    assertThat(workspace.publish("--dry-run", "--strict"))
        .returns(0, Workspace.Result::status)
        .returns("note: no source here, and served until dropped: old.g\n", Workspace.Result::err);
  }

  @Test
  void aStrictPublishRefusesACallOfAFunctionThatDoesNotExist() throws IOException {
    workspace.write("n/f.yaml", scalar("{trino: n.gone(x)}"));

    assertThat(workspace.publishAndParse("--strict").failed())
        .contains("f.yaml:4: the trino body of (int) calls n.gone, which is not built in");
  }

  @Test
  void dropAndRollbackHaveDryRuns() throws IOException {
    workspace.publishScalar("n/f.yaml", "x + 1");
    workspace.publishScalar("n/f.yaml", "x + 2");
    Map<Path, String> before = workspace.storeFiles();

    assertThat(workspace.onStore("drop", "n.f", "--dry-run").succeeded())
        .isEqualTo(
            """
            drop n.f
              --- (int) trino, spark
              @@ -1 +0,0 @@
              -x + 2
            Dry run, nothing written.
            """);
    assertThat(
            workspace.onStore("rollback", "n.f", "--dry-run").succeeded().replaceAll("\\S+Z", "T"))
        .isEqualTo(
            """
            roll back n.f to T
              change (int) version 2 -> 1: trino sql, spark sql
              --- (int) trino, spark
              @@ -1 +1 @@
              -x + 2
              +x + 1
            Dry run, nothing written.
            """);
    assertThat(workspace.storeFiles()).isEqualTo(before);
  }

  @Test
  void theDryRunOfADropNeverShowsASecureBody() throws IOException {
    workspace.write("n/f.yaml", "secure: true\n" + scalar("x + length('saffron')"));
    workspace.publish().succeeded();

    assertThat(workspace.onStore("drop", "n.f", "--dry-run").succeeded())
        .contains("is secure")
        .doesNotContain("saffron");
  }

  @Test
  void worksWhereNoParserCanBeHad() throws IOException, InterruptedException {
    workspace.write("n/g.yaml", scalar("{trino: f(x)}"));
    workspace.write("n/h.yaml", scalar("{spark: f(x)}"));
    workspace.publishScalar("n/f.yaml", "x");

    assertThat(withNoEngines(1, "publish", workspace.sources().toString(), "--strict"))
        .contains("could not parse the trino bodies: JAVA25_HOME is")
        .contains("could not parse the spark bodies: Maven is needed");
    workspace.write("n/f.yaml", scalar("{trino: x +* (, spark: x}"));
    assertThat(withNoEngines(0, "publish", workspace.sources().toString()))
        .contains(
            "could not parse the trino bodies: JAVA25_HOME is", "; not checked: n.f\n", "1 updated")
        .doesNotContain("spark bodies");
    assertThat(withNoEngines(0, "drop", "n.f"))
        .contains("could not check for calls in n.g (JAVA25_HOME is")
        .contains("could not check for calls in n.h (Maven is needed")
        .contains("Dropped n.f");
  }

  /** Runs a command with no JDK 25, no Maven and an empty cache, and returns all that it prints. */
  private String withNoEngines(int status, String... arguments)
      throws IOException, InterruptedException {
    String empty = Files.createTempDirectory(workspace.root(), "empty").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName())
            .redirectErrorStream(true);
    builder.command().addAll(List.of(arguments));
    builder.command().add("--store=" + workspace.store());
    builder
        .environment()
        .putAll(Map.of("JAVA25_HOME", empty, "PATH", empty, "XDG_CACHE_HOME", empty));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }
}
