package dev.icebergudf.it.rules;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.engine.run.Shortcut;
import dev.icebergudf.it.LoggingServer;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.TrinoHome;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.store.folder.FolderStore;
import dev.icebergudf.testing.FunctionDraft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A store and its server, a catalog of tables, a two-node Trino and Spark, shared by all the tests
 * of this package. The property {@code engines} may name just one engine, and {@code trino.release}
 * and {@code spark.release} choose their versions. {@code trino.home} names an installed Trino
 * instead, and {@code trino.plugin} the folder of the plugin to try. {@code force} names the {@link
 * Shortcut}s that every call must take.
 */
final class Platform implements AutoCloseable {
  static final Duration CACHE_TTL = Duration.ofSeconds(1);

  /**
   * It has the functions of {@code lake}, and {@code allow-secure-inlining}. It is named as a
   * namespace is, so that a body's two-part names could be taken for its own.
   */
  static final String SECURE_INLINING_CATALOG = QueryFunction.NAMESPACE;

  /** In Trino, it has the functions of {@code lake}, and runs them without the inliner. */
  static final String ROUTINES_CATALOG = "routines";

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final Sandbox sandbox;
  private final Path store;
  private final SignedCatalog signed = new SignedCatalog();
  private final List<Session> sessions = new ArrayList<>();
  private FunctionServer server;

  private Platform() throws IOException {
    sandbox = Sandbox.start(System.err::println);
    store = Files.createDirectory(sandbox.folder().resolve("store"));
    resumeServer(0);
    for (Dialect dialect : Dialect.values()) {
      if (System.getProperty("engines", "trino,spark").contains(dialect.toString())) {
        EngineRelease release = release(dialect);
        EngineConfig config =
            sandbox
                .configure(release)
                .addFunctions(server.uri(), Map.of("cache-ttl", CACHE_TTL.toSeconds() + "s"));
        config.jvmFlags().add("-D" + Shortcut.FORCE + "=" + System.getProperty("force", ""));
        Engine engine = dialect == Dialect.TRINO ? startTrino(config) : startSpark(config);
        sessions.add(new Session(engine, release, this));
      }
    }
    sessions.stream().filter(Session::isTrino).forEach(Platform::awaitWorker);
    List<Session> withTables = sessions.stream().filter(Session::hasTables).toList();
    withTables.stream().findFirst().ifPresent(SharedTables::create);
    withTables.forEach(session -> session.run("USE lake.home"));
  }

  private static EngineRelease release(Dialect dialect) throws IOException {
    String home = System.getProperty("trino.home");
    if (dialect == Dialect.TRINO && home != null) {
      return EngineRelease.installedIn(TrinoHome.open(Path.of(home)));
    }
    return Optional.ofNullable(System.getProperty(dialect + ".release"))
        .map(version -> new EngineRelease(dialect, version))
        .orElse(EngineRelease.standard(dialect));
  }

  /** Starts a coordinator that runs no tasks, and a worker in a process of its own. */
  private Engine startTrino(EngineConfig stock) throws IOException {
    String plugin = System.getProperty("trino.plugin");
    EngineConfig config = plugin == null ? stock : stock.withTrinoPlugin(Path.of(plugin));
    config
        .catalog(ROUTINES_CATALOG)
        .putAll(
            Map.of(
                "connector.name",
                "iceberg_udf",
                "iceberg.rest-catalog.uri",
                server.uri().toString(),
                "iceberg-udf.cache-ttl",
                CACHE_TTL.toSeconds() + "s",
                "iceberg-udf.inline",
                "false"));
    config
        .catalog(SECURE_INLINING_CATALOG)
        .putAll(
            Map.of(
                "connector.name", "iceberg_udf",
                "iceberg.rest-catalog.uri", server.uri().toString(),
                "iceberg-udf.allow-secure-inlining", "true"));
    signed.addTo(config);
    Map<String, String> worker = new HashMap<>(config.properties());
    worker.putAll(
        Map.of("coordinator", "false", "node.id", "worker", "http-server.http.port", "0"));
    sandbox.start(
        new EngineConfig(
            config.release(), config.jvmFlags(), worker, config.catalogs(), config.trinoPlugin()));
    config.properties().put("node-scheduler.include-coordinator", "false");
    return sandbox.start(config);
  }

  private Engine startSpark(EngineConfig config) throws IOException {
    Map<String, String> catalog = config.catalog(SECURE_INLINING_CATALOG);
    catalog.putAll(config.catalog(Sandbox.TABLE_CATALOG));
    catalog.keySet().removeAll(List.of("cache-enabled", "udf.cache-ttl"));
    catalog.put("udf.allow-secure-inlining", "true");
    return sandbox.start(config.addTryFunction());
  }

  private static void awaitWorker(Session trino) {
    String active = "SELECT node_id FROM system.runtime.nodes WHERE state = 'active'";
    Instant deadline = Instant.now().plus(Duration.ofMinutes(10));
    while (!(trino.attempt(active) instanceof Result.Rows nodes && nodes.rows().size() == 2)) {
      checkState(Instant.now().isBefore(deadline), "Trino's worker did not join the cluster");
      sleepUninterruptibly(Duration.ofMillis(250));
    }
  }

  static Platform of(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(Platform.class, unused -> start(), Platform.class);
  }

  private static Platform start() {
    try {
      return new Platform();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Session> sessions() {
    return sessions;
  }

  Path store() {
    return store;
  }

  /** Stops the server, and gives the port at which the engines will go on asking. */
  int suspendServer() {
    server.close();
    return server.uri().getPort();
  }

  void resumeServer(int port) throws IOException {
    server = FunctionServer.start(store, LoggingServer.options(port, requests::add));
  }

  void publish(FunctionDraft draft) {
    SourceFile source =
        new SourceFile(draft.name(), Path.of("draft.yaml"), draft.metadata(), List.of(), List.of());
    try {
      new Publisher(FolderStore.open(store)).publish(List.of(source));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines of the server's log that hold some text. */
  long requests(String text) {
    return requests.stream().filter(line -> line.contains(text)).count();
  }

  @Override
  public void close() {
    server.close();
    signed.close();
    sandbox.close();
  }
}
