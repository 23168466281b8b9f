package dev.icebergudf.it.rules;

import static dev.icebergudf.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.Main;
import dev.icebergudf.server.command.CommandRunner;
import dev.icebergudf.server.location.StoreLocation;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.testing.Eventually;
import dev.icebergudf.testing.S3Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A function's life, led from the command line while the engines run. */
class LifeCycleIT {
  private static final String SCALAR_CALL = "SELECT lake.life.fee(100)";
  private static final String TABLE_CALL = "SELECT * FROM TABLE(lake.life.fees(100))";

  @TempDir private Path library;
  private Platform platform;
  private String store;
  private Eventually.Check changeIsServed = () -> {};

  @RegisterExtension
  final BeforeEachCallback sharedEngines = context -> platform = Platform.of(context);

  @Test
  void inAFolder() throws Exception {
    store = platform.store().toString();
    publishAndChange();
    rollBackAndDrop();
  }

  @Test
  @Tag("slow")
  void inS3BehindTwoReplicas(@TempDir Path first) throws Exception {
    assumeTrue(S3Server.isInstalled(), "MinIO is not installed");
    S3Server s3 = S3Server.use();
    store = s3.newStore();
    // A server does not start on a store that holds nothing.
    Files.writeString(
        Files.createDirectory(first.resolve("other")).resolve("one.yaml"),
        "definitions: [{returns: int, sql: '1'}]");
    run("publish", first.toString(), "--store", store, "--no-parse");
    int port = platform.suspendServer();
    try (Replicas replicas = new Replicas(StoreLocation.parse(store), port)) {
      changeIsServed = () -> assertEachServesTheStore(replicas);
      awaitCacheExpiry();
      publishAndChange();
      assertThat(replicas.used()).isEqualTo(2);

      s3.kill();
      eventually(() -> assertThat(replicas.askEach("/health")).allMatch(s -> s.contains("stale")));
      // The engines would hide a replica's errors for a while, so each is asked directly too.
      assertThat(replicas.askEach("/v1/namespaces/life/functions/fee"))
          .allMatch(reply -> reply.contains("amount + 2"));
      awaitCacheExpiry();
      assertAnswers("[[102]]", "[[102, false]]");

      s3.start();
      replicas.stopOne();
      rollBackAndDrop();
    } finally {
      s3.kill();
      platform.resumeServer(port);
      awaitCacheExpiry();
    }
  }

  private void publishAndChange() throws Exception {
    for (Session sql : platform.sessions()) {
      sql.assertFails(SCALAR_CALL, "fee");
      sql.assertFails(TABLE_CALL, "fees");
    }

    write("amount + 1", "[{name: due, type: int}]", "SELECT fee(amount)");
    change("publish", library.toString());
    assertAnswers("[[101]]", "[[101]]");

    write(
        "amount + 2",
        "[{name: due, type: int}, {name: paid, type: boolean}]",
        "SELECT fee(amount), false");
    change("publish", library.toString());
    assertAnswers("[[102]]", "[[102, false]]");
  }

  private void rollBackAndDrop() throws Exception {
    run("rollback", "life.fee", "--store", store);
    change("rollback", "life.fees");
    assertAnswers("[[101]]", "[[101]]");

    change("drop", "life.fee");
    for (Session sql : platform.sessions()) {
      sql.assertFails(SCALAR_CALL, "fee");
      sql.assertFails(TABLE_CALL, "fees(amount int)");
    }
    change("drop", "life.fees");
    for (Session sql : platform.sessions()) {
      sql.assertFails(TABLE_CALL, "fees").doesNotContain("version");
    }
  }

  private void assertAnswers(String scalarRows, String tableRows) {
    for (Session sql : platform.sessions()) {
      sql.assertRows(SCALAR_CALL, scalarRows);
      sql.assertRows(TABLE_CALL, tableRows);
    }
  }

  private void assertEachServesTheStore(Replicas replicas) throws IOException {
    try (FunctionStore opened = StoreLocation.parse(store).open()) {
      for (String name : List.of("fee", "fees")) {
        String expected =
            opened
                .contents()
                .currentFile(new FunctionIdentifier(List.of("life"), name))
                .orElse("NoSuchFunctionException");
        assertThat(replicas.askEach("/v1/namespaces/life/functions/" + name))
            .allMatch(reply -> reply.contains(expected));
      }
    }
  }

  private void write(String scalar, String columns, String query) throws IOException {
    String source =
        """
        definitions:
          - parameters: [{name: amount, type: int}]
            %s
            sql: %s
        """;
    Path folder = Files.createDirectories(library.resolve("life"));
    Files.writeString(folder.resolve("fee.yaml"), source.formatted("returns: int", scalar));
    Files.writeString(
        folder.resolve("fees.yaml"), source.formatted("returns-table: " + columns, query));
  }

  /** Runs a command on the store, and waits until the engines are bound to see its change. */
  private void change(String command, String argument) throws Exception {
    run(command, argument, "--store", store);
    eventually(changeIsServed);
    awaitCacheExpiry();
  }

  private void awaitCacheExpiry() throws InterruptedException {
    platform.sessions().get(0).awaitCacheExpiry();
  }

  private static void run(String... command) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    assertThat(CommandRunner.run(Main.class, writer, writer, command))
        .as(output.toString())
        .isZero();
  }
}
