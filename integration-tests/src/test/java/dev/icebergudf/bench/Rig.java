package dev.icebergudf.bench;

import dev.icebergudf.cli.publish.Publisher;
import dev.icebergudf.sandbox.Engine;
import dev.icebergudf.sandbox.EngineConfig;
import dev.icebergudf.sandbox.Sandbox;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.result.Result;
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
import java.util.TreeMap;

/** What every measurement stands on: TPC-H in Iceberg tables, a function server, and engines. */
final class Rig implements AutoCloseable {
  private static final Map<String, String> TABLE_PARTITIONING =
      Map.of("customer", "", "orders", "'month(orderdate)'", "lineitem", "'year(shipdate)'");

  /** These undo the sandbox's tuning for short runs. Only Linux knows the flag for huge pages. */
  private static final List<String> LONG_LIVED =
      List.of(
          "-XX:TieredStopAtLevel=4",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:-UseTransparentHugePages");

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

  /** Has Trino write TPC-H and some visits, but for the tables that an earlier run has written. */
  void generateTables(List<Visits> visits) throws IOException {
    Map<String, String> statements = new TreeMap<>();
    TABLE_PARTITIONING.forEach(
        (table, partitioning) ->
            statements.put(
                "lake.tpch." + table,
                "CREATE TABLE lake.tpch.%1$s WITH (partitioning = ARRAY[%2$s]) AS TABLE tpch.\"sf%3$s\".%1$s"
                    .formatted(table, partitioning, scale.toPlainString())));
    visits.forEach(each -> statements.put(each.table(), each.create()));
    statements.keySet().removeIf(table -> Files.exists(markOf(table)));
    if (statements.isEmpty()) {
      return;
    }
    System.err.println("Writing " + statements.keySet() + " to " + tables + " (first use only)");
    try (Engine trino = startStock(Dialect.TRINO)) {
      trino.query("CREATE SCHEMA IF NOT EXISTS lake.tpch");
      trino.query("SET SESSION lake.collect_extended_statistics_on_write = false");
      for (Map.Entry<String, String> each : statements.entrySet()) {
        trino.query("DROP TABLE IF EXISTS " + each.getKey());
        if (trino.run(each.getValue(), Duration.ofHours(1)) instanceof Result.Failure failure) {
          throw new IllegalStateException(failure.message());
        }
        Files.createFile(markOf(each.getKey()));
      }
    }
  }

  private Path markOf(String table) {
    return tables.resolve(table + ".complete");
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

  Engine start(Dialect dialect) throws IOException {
    return start(configure(dialect).addFunctions(proxy.uri(), Map.of()));
  }

  Engine startStock(Dialect dialect) throws IOException {
    return start(configure(dialect));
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

  private Engine start(EngineConfig config) throws IOException {
    Engine engine = sandbox.start(config);
    engine.awaitReady();
    return engine;
  }

  /** The engines keep a short history of queries, which would otherwise be most of the heap. */
  private EngineConfig configure(Dialect dialect) throws IOException {
    EngineConfig config = sandbox.configure(EngineRelease.standard(dialect));
    config.jvmFlags().addAll(LONG_LIVED);
    Map<String, String> properties = config.properties();
    switch (dialect) {
      case TRINO -> {
        config.catalog("tpch").put("connector.name", "tpch");
        config
            .catalog("memory")
            .putAll(Map.of("connector.name", "memory", "memory.max-data-per-node", "512MB"));
        properties.put("query.min-expire-age", "1s");
        properties.put("task.info.max-age", "1s");
      }
      case SPARK -> {
        config.catalog(Sandbox.TABLE_CATALOG).put("cache-enabled", "true");
        // Spark's own CREATE FUNCTION fails beside Iceberg's extensions.
        properties.remove("spark.sql.extensions");
        properties.put("spark.sql.ui.retainedExecutions", "100");
        properties.put("spark.ui.retainedJobs", "100");
        properties.put("spark.ui.retainedStages", "100");
      }
    }
    return config;
  }
}
