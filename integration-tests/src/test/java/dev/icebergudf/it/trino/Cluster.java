package dev.icebergudf.it.trino;

import static com.google.common.io.MoreFiles.deleteRecursively;
import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static io.trino.testing.TestingSession.testSessionBuilder;

import com.google.common.io.Resources;
import dev.icebergudf.it.rules.SharedEngines;
import dev.icebergudf.testing.CatalogServer;
import io.trino.Session;
import io.trino.plugin.iceberg.IcebergPlugin;
import io.trino.server.testing.TestingTrinoServer;
import io.trino.spi.eventlistener.EventListener;
import io.trino.spi.eventlistener.QueryCompletedEvent;
import io.trino.spi.security.Identity;
import io.trino.testing.DistributedQueryRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * A coordinator that runs no tasks and one worker, shared by the tests of this package. Tables are
 * in the Iceberg catalog {@code lake}. The same functions are in {@code udf}, which inlines, and in
 * {@code routines}, which does not. Both have no cache, so a test sees what it has just put.
 */
final class Cluster implements AutoCloseable {
  /** Gives a test the cluster as a constructor's argument. */
  static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Cluster.class;
    }

    @Override
    public Cluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
      SharedEngines.stop(context);
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .computeIfAbsent(Cluster.class);
    }
  }

  private final CatalogServer functions = new CatalogServer();
  private final Path folder = Files.createTempDirectory("iceberg-udf-trino");
  private final List<Consumer<QueryCompletedEvent>> listeners = new CopyOnWriteArrayList<>();
  private final DistributedQueryRunner runner;

  Cluster() throws Exception {
    Path rules = Path.of(Resources.getResource("trino/access-rules.json").toURI());
    runner =
        DistributedQueryRunner.builder(testSessionBuilder().build())
            .setWorkerCount(1)
            .setEventListener(
                new EventListener() {
                  @Override
                  public void queryCompleted(QueryCompletedEvent event) {
                    listeners.forEach(listener -> listener.accept(event));
                  }
                })
            .addCoordinatorProperty("node-scheduler.include-coordinator", "false")
            .setSystemAccessControl("file", Map.of("security.config-file", rules.toString()))
            .build();
    for (TestingTrinoServer server : runner.getServers()) {
      PluginDirectory.installIn(server);
    }
    runner.installPlugin(new IcebergPlugin());
    runner.createCatalog(
        "lake",
        "iceberg",
        Map.of(
            "iceberg.catalog.type", "TESTING_FILE_METASTORE",
            "hive.metastore.catalog.dir", "local:///",
            "fs.local.enabled", "true",
            "local.location", folder.toString()));
    addCatalog("udf", Map.of("iceberg-udf.cache-ttl", "0s", "iceberg-udf.table-catalog", "lake"));
    addCatalog("routines", Map.of("iceberg-udf.cache-ttl", "0s", "iceberg-udf.inline", "false"));

    as("admin").run("CREATE SCHEMA lake.zoo");
    as("admin")
        .run(
            """
            CREATE TABLE lake.zoo.animals WITH (partitioning = ARRAY['pen']) AS
            SELECT * FROM (VALUES
              (1, 'ibex', 'ann', 80), (1, 'yak', 'bob', 400), (2, 'emu', 'ann', 35), (3, 'newt', 'cy', NULL)
            ) AS t(pen, name, keeper, kilos)\
            """);
  }

  CatalogServer functions() {
    return functions;
  }

  /** Passes on what Trino's event listener hears from now on. */
  void onCompletion(Consumer<QueryCompletedEvent> listener) {
    listeners.add(listener);
  }

  DistributedQueryRunner runner() {
    return runner;
  }

  /** Adds a catalog of the same functions, with settings of its own. */
  void addCatalog(String name, Map<String, String> settings) {
    Map<String, String> properties = new HashMap<>(settings);
    properties.putIfAbsent("iceberg.rest-catalog.uri", functions.uri());

    runner.createCatalog(name, "iceberg_udf", properties);
  }

  Client as(String user) {
    Session session =
        testSessionBuilder()
            .setIdentity(Identity.ofUser(user))
            .setOriginalIdentity(Identity.ofUser(user))
            .setCatalog("lake")
            .setSchema("zoo")
            .build();
    return new Client(runner, session);
  }

  @Override
  public void close() throws IOException {
    runner.close();
    functions.close();
    deleteRecursively(folder, ALLOW_INSECURE);
  }
}
