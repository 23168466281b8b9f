package dev.icebergudf.cli;

import static dev.icebergudf.cli.Workspace.run;
import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.server.http.BearerTokens;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListAndShowTest {
  private static FunctionServer server;
  private static URI uri;
  private static Path store;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write("fin/triple.json", Workspace.foreignMetadata());
    workspace.write("fin/eu/salted.yaml", scalar("x + 424242") + "secure: true\n");
    workspace.write(
        "v1.2/recent.yaml",
        """
        doc: Recent orders
        owner: sales
        tags: [orders, slow]
        deprecated: Use latest.
        definitions:
          - parameters: [{name: days, type: int, doc: How far back}]
            returns-table: [{name: id, type: long}]
            sql: |
              SELECT id
              FROM orders
        """);
    workspace.publish().succeeded();
    server = FunctionServer.start(workspace.store(), ServerOptions.loopback(0));
    uri = server.uri();
    store = workspace.store();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void listsOneNamespaceOrAll() {
    assertThat(run("list", "--uri", uri).succeeded())
        .isEqualTo("\"v1.2\".recent\nfin.eu.salted\nfin.triple\n");
    assertThat(run("list", "fin", "--uri", uri).succeeded()).isEqualTo("fin.triple\n");
    assertThat(run("list", "\"v1.2\"", "--uri", uri, "--json").succeeded())
        .isEqualTo("[[\"v1.2\",\"recent\"]]\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"list", "list fin", "list --json", "list --long", "list fin.eu --long --json"})
  void aStoreIsListedAsItsServerIs(String command) {
    assertThat(run((Object[]) (command + " --store " + store).split(" ")).succeeded())
        .isEqualTo(run((Object[]) (command + " --uri " + uri).split(" ")).succeeded())
        .doesNotContain("424242");
  }

  @Test
  void aLongListHasSignaturesDocsAndLabels() {
    assertThat(run("list", "\"v1.2\"", "--store", store, "--long").succeeded())
        .isEqualTo(
            """
  "v1.2".recent
    Recent orders
    owner: sales
    tags: orders, slow
    deprecated: Use latest.
    (days int) returns table(id long)
  """);
    assertThat(run("list", "fin.eu", "--store", store, "--long", "--json").succeeded())
        .isEqualTo(
            """
  [{"name":["fin","eu","salted"],"tags":[],"deprecated":false,"secure":true,\
  "overloads":[{"signature":"(x int) returns int"}]}]
  """);
  }

  @Test
  void aDamagedFunctionIsListedWithItsReasonAndADroppedOneIsNot(@TempDir Path folder)
      throws IOException {
    Workspace workspace = new Workspace(folder);
    workspace.write("n/gone.yaml", scalar("x"));
    workspace.write("n/good.yaml", scalar("x"));
    workspace.publishScalar("n/bad.yaml", "x");
    workspace.onStore("drop", "n.gone").succeeded();
    Files.writeString(workspace.currentFile("n.bad"), "{");

    assertThat(workspace.onStore("list", "--long").succeeded())
        .startsWith("n.bad\n  cannot be read: ")
        .endsWith("\nn.good\n  (x int) returns int\n")
        .doesNotContain("n.gone");
  }

  @Test
  void showsEachOverloadWithItsDocsAndBodies() {
    assertThat(run("show", "\"v1.2\".RECENT", "--uri", uri).succeeded())
        .contains(
            "  doc: Recent orders\n",
            "\"v1.2\".recent(days int) returns table(id long)\n  parameter days: How far back\n",
            "  sql spark:\n    SELECT id\n    FROM orders\n");
  }

  @Test
  void showsTheMetadataAsItWasPublished() throws IOException {
    String json = run("show", "fin.triple", "--uri", uri, "--json").succeeded();

    assertThat(FunctionMetadataParser.fromJson(json))
        .isEqualTo(FunctionMetadataParser.fromJson(Workspace.foreignMetadata()));
  }

  @Test
  void aSecureBodyTakesAFlag() {
    assertThat(run("show", "fin.eu.salted", "--uri", uri).succeeded())
        .contains("sql trino: (hidden)")
        .doesNotContain("x + 424242");
    assertThat(run("show", "fin.eu.salted", "--uri", uri, "--json").succeeded())
        .contains("trino")
        .doesNotContain("x + 424242");
    assertThat(run("show", "fin.eu.salted", "--uri", uri, "--reveal").succeeded())
        .contains("x + 424242");
  }

  @Test
  void failuresNameTheirCause() {
    assertThat(run("show", "fin.none", "--uri", uri).failed()).contains("Function fin.none");
    assertThat(run("list", "none", "--uri", uri).failed()).contains("Namespace none");
    assertThat(run("list", "--uri", uri + "/elsewhere").failed()).contains(uri + "/elsewhere");
    assertThat(run("list", "--uri", uri, "--property", "s3cret").failed())
        .contains("KEY=VALUE")
        .doesNotContain("s3cret");
    assertThat(run("list").failed()).contains("--uri", "--store");
    assertThat(run("list", "--uri", uri, "--store", store).failed()).contains("mutually exclusive");
    assertThat(run("list", "none", "--store", store).failed()).contains("Namespace none");
    assertThat(run().failed()).contains("Usage: iceberg-udf");
  }

  @Test
  void aRefusedTokenIsNotPrintedAndAPlainOneReadsNoSecureFunction(@TempDir Path folder)
      throws IOException {
    Workspace guarded = new Workspace(folder);
    guarded.write("n/hidden.yaml", "secure: true\n" + Workspace.scalar("x"));
    guarded.publishScalar("n/f.yaml", "x");
    BearerTokens tokens = BearerTokens.read(Files.writeString(folder.resolve("tokens"), "plain"));
    ServerOptions options =
        new ServerOptions(
            "127.0.0.1", 0, tokens, Optional.empty(), false, Duration.ZERO, line -> {});

    try (FunctionServer asking = FunctionServer.start(guarded.store(), options)) {
      String uri = "--uri=" + asking.uri();
      assertThat(Workspace.run("list", uri, "--property", "token=plain").succeeded())
          .isEqualTo("n.f\nn.hidden\n");
      assertThat(Workspace.run("list", uri, "--property", "token=s3cret").failed())
          .contains("401")
          .doesNotContain("s3cret");
      assertThat(
              Workspace.run("show", "n.hidden", "--reveal", uri, "--property", "token=plain")
                  .failed())
          .contains("403", "'TOKEN secure' in the server's --token-file");
    }
  }
}
