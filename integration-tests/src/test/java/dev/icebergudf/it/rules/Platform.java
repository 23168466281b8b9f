package dev.icebergudf.it.rules;

import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.sandbox.EngineOptions;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.store.folder.FolderStore;
import dev.icebergudf.testing.FunctionDraft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A store and its server, a catalog of tables, a two-node Trino and Spark, shared by all the tests
 * of this package. The property {@code engines} may name just one engine, and {@code trino.release}
 * and {@code spark.release} choose their versions.
 */
final class Platform implements AutoCloseable {
  static final Duration CACHE_TTL = Duration.ofSeconds(1);

  /**
   * It has the functions of {@code lake}, and {@code allow-secure-inlining}. It is named as a
   * namespace is, so that a body's two-part names could be taken for its own.
   */
  static final String SECURE_INLINING_CATALOG = QueryFunction.NAMESPACE;

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final Sandbox sandbox;
  private final Path store;
  private final SignedCatalog signed;
  private final List<Session> sessions;
  private FunctionServer server;

  private Platform() throws IOException {
    sandbox = Sandbox.start(System.err::println);
    store = Files.createDirectory(sandbox.folder().resolve("store"));
    resumeServer(0);
    List<Dialect> dialects =
        Arrays.stream(Dialect.values())
            .filter(
                dialect ->
                    System.getProperty("engines", "trino,spark").contains(dialect.toString()))
            .toList();
    EngineOptions options =
        EngineOptions.withFunctions(server.uri())
            .separateWorker()
            .functionSetting("cache-ttl", CACHE_TTL.toSeconds() + "s");
    for (Dialect dialect : dialects) {
      Optional.ofNullable(System.getProperty(dialect.toString() + ".release"))
          .ifPresent(version -> options.release(new EngineRelease(dialect, version)));
    }
    addSecureInliningCatalog(options);
    signed = new SignedCatalog(options);
    sessions =
        sandbox.start(dialects, options).stream()
            .map(each -> new Session(each, options.releaseOf(each.dialect()), this))
            .toList();
    List<Session> withTables = sessions.stream().filter(Session::hasTables).toList();
    withTables.stream().findFirst().ifPresent(SharedTables::create);
    withTables.forEach(session -> session.run("USE lake.home"));
  }

  private void addSecureInliningCatalog(EngineOptions options) {
    options.trinoCatalog(
        SECURE_INLINING_CATALOG,
        Map.of(
            "connector.name", "iceberg_udf",
            "iceberg.rest-catalog.uri", server.uri().toString(),
            "iceberg-udf.allow-secure-inlining", "true"));
    String catalog = "spark.sql.catalog." + SECURE_INLINING_CATALOG;
    options
        .sparkSetting(catalog, "org.apache.iceberg.spark.SparkCatalog")
        .sparkSetting(catalog + ".type", "rest")
        .sparkSetting(catalog + ".uri", sandbox.tableCatalog().toString())
        .sparkSetting(catalog + ".io-impl", "org.apache.iceberg.hadoop.HadoopFileIO")
        .sparkSetting(catalog + ".udf.uri", server.uri().toString())
        .sparkSetting(catalog + ".udf.allow-secure-inlining", "true");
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
    server = FunctionServer.start(store, ServerOptions.loopback(port).loggingTo(requests::add));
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
