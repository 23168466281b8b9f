package dev.icebergudf.bench;

import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.EngineOptions;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.http.FunctionServer;
import dev.icebergudf.server.http.ServerOptions;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.folder.FolderStore;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What every measurement stands on: TPC-H in Iceberg tables, a function server, and engines. */
final class Rig implements AutoCloseable {
  private static final Map<String, String> TABLE_PARTITIONING =
      Map.of("customer", "", "orders", "'month(orderdate)'", "lineitem", "'year(shipdate)'");

  final CountingProxy proxy;
  private final Sandbox sandbox;
  private final FunctionStore store;
  private final FunctionServer server;
  private final BigDecimal scale;
  private final Path tables;

  Rig(BigDecimal scale) throws IOException {
    this.scale = scale;
    tables = Installation.cache().resolve("tpch-sf" + scale.toPlainString());
    sandbox = Sandbox.start(tables, System.err::println);
    Path storeFolder = sandbox.folder().resolve("store");
    store = FolderStore.openOrNew(storeFolder);
    publish(List.of());
    server = FunctionServer.start(storeFolder, ServerOptions.loopback(0));
    proxy = new CountingProxy(server.uri());
  }

  /** Writes the tables with Trino's generator, unless an earlier run has. */
  void generateTables() throws IOException {
    Path done = tables.resolve("complete");
    if (Files.exists(done)) {
      return;
    }
    System.err.println("Writing TPC-H to " + tables + " (first use only)");
    sandbox.clearTableCatalog();
    try (Engine trino =
        sandbox.start(
            Dialect.TRINO, tuned(EngineOptions.stock()).queryTimeout(Duration.ofHours(1)))) {
      trino.query("CREATE SCHEMA lake.tpch");
      trino.query("SET SESSION lake.collect_extended_statistics_on_write = false");
      TABLE_PARTITIONING.forEach(
          (table, partitioning) ->
              trino.query(
                  "CREATE TABLE lake.tpch.%1$s WITH (partitioning = ARRAY[%2$s]) AS TABLE tpch.\"sf%3$s\".%1$s"
                      .formatted(table, partitioning, scale.toPlainString())));
    }
    Files.createFile(done);
  }

  void publish(List<BenchFunction> functions) throws IOException {
    new Publisher(store).publish(functions.stream().map(BenchFunction::source).toList());
  }

  /** Makes functions callable in both forms: as ours, and as the engine's own. */
  void define(Engine engine, List<BenchFunction> functions) throws IOException {
    publish(functions);
    for (BenchFunction function : functions) {
      if (function.existsIn(Form.NATIVE, engine.dialect())) {
        engine.query(function.createNative(engine.dialect()));
      }
    }
  }

  // Iceberg's Spark extensions are left out, since Spark's own CREATE FUNCTION fails with them.
  Engine start(Dialect dialect) throws IOException {
    return sandbox.start(
        dialect,
        tuned(EngineOptions.withFunctions(proxy.uri()))
            .sparkSetting("spark.sql.extensions", "dev.icebergudf.spark.IcebergUdfExtensions"));
  }

  Engine startStock(Dialect dialect) throws IOException {
    return sandbox.start(
        dialect, tuned(EngineOptions.stock()).sparkSetting("spark.sql.extensions", ""));
  }

  /** A relation of a few rows in a column {@code x}, which costs no request to any catalog. */
  static String smallRelation(Dialect engine) {
    return switch (engine) {
      case TRINO -> "(SELECT regionkey AS x FROM tpch.tiny.region) AS t";
      case SPARK -> "(SELECT id AS x FROM range(0, 5, 1, 1)) AS t";
    };
  }

  @Override
  public void close() {
    proxy.close();
    server.close();
    sandbox.close();
  }

  /** The engines keep a short history of queries, which would otherwise be most of the heap. */
  private static EngineOptions tuned(EngineOptions options) {
    return options
        .fullJit()
        .trinoCatalog("tpch", Map.of("connector.name", "tpch"))
        .trinoCatalog(
            "memory", Map.of("connector.name", "memory", "memory.max-data-per-node", "512MB"))
        .trinoSetting("query.min-expire-age", "1s")
        .trinoSetting("task.info.max-age", "1s")
        .sparkSetting("spark.sql.catalog.lake.cache-enabled", "true")
        .sparkSetting("spark.sql.ui.retainedExecutions", "100")
        .sparkSetting("spark.ui.retainedJobs", "100")
        .sparkSetting("spark.ui.retainedStages", "100");
  }
}
