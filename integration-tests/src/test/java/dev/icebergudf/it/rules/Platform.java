package dev.icebergudf.it.rules;

import dev.icebergudf.cli.engines.EngineKind;
import dev.icebergudf.cli.engines.EngineOptions;
import dev.icebergudf.cli.engines.Sandbox;
import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.cli.server.FunctionServer;
import dev.icebergudf.cli.server.ServerOptions;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.testing.FunctionDraft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A store and its server, a catalog of tables, a two-node Trino and Spark, shared by all the tests
 * of this package. The property {@code engines} may name just one engine.
 */
final class Platform implements AutoCloseable {
  static final Duration CACHE_TTL = Duration.ofSeconds(1);

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final Sandbox sandbox;
  private final Path store;
  private final FunctionServer server;
  private final List<Session> sessions;

  private Platform() throws IOException {
    sandbox = Sandbox.start(System.err::println);
    store = Files.createDirectory(sandbox.folder().resolve("store"));
    server =
        FunctionServer.start(
            store,
            new ServerOptions("127.0.0.1", 0, Optional.empty(), Optional.empty(), requests::add));
    List<EngineKind> kinds =
        Arrays.stream(EngineKind.values())
            .filter(kind -> System.getProperty("engines", "trino,spark").contains(kind.dialect()))
            .toList();
    EngineOptions options =
        EngineOptions.withFunctions(server.uri())
            .separateWorker()
            .functionSetting("cache-ttl", CACHE_TTL.toSeconds() + "s");
    sessions = sandbox.start(kinds, options).stream().map(each -> new Session(each, this)).toList();
    createTables(sessions.get(0));
    sessions.forEach(session -> session.run("USE lake.home"));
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

  /** Functions live in {@code shop}. Callers are in {@code home}, whose table is a trap. */
  private static void createTables(Session session) {
    session.run("CREATE SCHEMA lake.shop");
    session.run("CREATE SCHEMA lake.home");
    session.run(
        """
        CREATE TABLE lake.shop.items AS SELECT * FROM (VALUES
          (1, 'bolt', 'A', 5), (2, 'nut', 'A', 0), (3, 'gear', 'B', 12), (4, 'cog', NULL, NULL)
        ) AS t(id, name, aisle, stock)""");
    session.run(
        "CREATE TABLE lake.home.items AS SELECT 99 AS id, 'trap' AS name, 'A' AS aisle, 1 AS stock");
    // A lookup of a probe's k among the facts finds no row, one row, several, or duplicates.
    session.run(
        """
        CREATE TABLE lake.shop.facts AS SELECT * FROM (VALUES
          (1, 1), (1, 1), (1, 3), (1, NULL), (2, 2), (3, NULL), (NULL, 2), (NULL, NULL)
        ) AS t(k, v)""");
    session.run(
        """
        CREATE TABLE lake.shop.probes AS SELECT * FROM (VALUES
          (1, 1, 2), (2, 1, 2), (3, 1, NULL), (4, 2, 1), (5, 3, 3), (6, 9, 2), (7, NULL, 2), (8, NULL, NULL)
        ) AS t(id, k, v)""");
    session.run(
        session.choose(
            """
            CREATE TABLE lake.shop.sales WITH (partitioning = ARRAY['store']) AS
            SELECT CAST(n AS int) AS n, CAST(n % 8 AS int) AS store
            FROM UNNEST(sequence(0, 399)) AS t(n)""",
            """
            CREATE TABLE lake.shop.sales PARTITIONED BY (store) AS
            SELECT CAST(id AS int) AS n, CAST(id % 8 AS int) AS store FROM range(400)"""));
  }

  List<Session> sessions() {
    return sessions;
  }

  Path store() {
    return store;
  }

  void publish(FunctionDraft draft) {
    SourceFile source =
        new SourceFile(draft.name(), Path.of("draft.yaml"), draft.metadata(), List.of(), List.of());
    try {
      new Publisher(FunctionStore.open(store)).allowingRemoval().publish(List.of(source));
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
    sandbox.close();
  }
}
