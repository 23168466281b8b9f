package dev.icebergudf.sandbox;

import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.process.MavenFetcher;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Lays out a stock Trino installation, whose plugins load in isolated class loaders, and starts it.
 */
final class TrinoCluster {
  private static final Map<String, String> CONNECTOR_PLUGINS =
      Map.of(
          "iceberg", "io.trino.plugin.iceberg.IcebergPlugin",
          "jmx", "io.trino.plugin.jmx.JmxPlugin",
          "memory", "io.trino.plugin.memory.MemoryPlugin",
          "tpch", "io.trino.plugin.tpch.TpchPlugin");
  private static final List<String> FLAGS =
      List.of(
          "-Xmx3g",
          "-XX:+UseG1GC",
          "--add-modules=jdk.incubator.vector",
          "--enable-native-access=ALL-UNNAMED",
          "-Djdk.attach.allowAttachSelf=true",
          "-XX:+EnableDynamicAgentLoading");

  private final MavenFetcher fetcher;
  private final Launcher launcher;
  private final Path jdk;
  private final Path home;
  private final EngineOptions options;
  private final EngineRelease release;

  TrinoCluster(
      MavenFetcher fetcher, Launcher launcher, Path jdk, Path home, EngineOptions options) {
    this.fetcher = fetcher;
    this.launcher = launcher;
    this.jdk = jdk;
    this.home = home;
    this.options = options;
    this.release = options.releaseOf(Dialect.TRINO);
  }

  /** Starts the nodes. The result waits until they are ready. */
  Supplier<Engine> launch(URI tableCatalog) throws IOException {

    Path plugins = Files.createDirectory(home.resolve("plugin"));
    if (options.functionServer != null) {
      Files.createSymbolicLink(plugins.resolve("iceberg-udf"), Installation.trinoPlugin(release));
    }
    List<Path> jars = new ArrayList<>(fetcher.jars(Artifacts.trino(release)));
    jars.add(installSchemaHeaders());
    for (Map.Entry<String, Map<String, String>> catalog : catalogs(tableCatalog).entrySet()) {
      Launcher.write(
          home.resolve("catalog/" + catalog.getKey() + ".properties"), catalog.getValue());
      installConnector(plugins, catalog.getValue().getOrDefault("connector.name", ""));
    }

    URI uri = URI.create("http://" + Launcher.LOOPBACK + ":" + freePort());
    List<ChildProcess> nodes = new ArrayList<>();
    nodes.add(startNode(true, uri, jars));
    if (options.separateWorker) {
      nodes.add(startNode(false, uri, jars));
    }
    return () -> new TrinoEngine(uri, nodes, options.queryTimeout).awaitReady();
  }

  /** Gives a folder for the class path, through which Trino's web server finds that feature. */
  private Path installSchemaHeaders() throws IOException {
    Path folder = home.resolve("features");
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(
        services.resolve("jakarta.ws.rs.core.Feature"),
        getClass().getPackageName() + ".child.SchemaHeaders");
    return folder;
  }

  private Map<String, Map<String, String>> catalogs(URI tableCatalog) {
    Map<String, Map<String, String>> catalogs = new LinkedHashMap<>();
    if (release.hasTables()) {
      catalogs.put(Sandbox.TABLE_CATALOG, tableSettings(tableCatalog));
    }
    if (options.functionServer != null) {
      Map<String, String> functions = new LinkedHashMap<>();
      functions.put("connector.name", "iceberg_udf");
      functions.put("iceberg.rest-catalog.uri", options.functionServer.toString());
      functions.put("iceberg-udf.table-catalog", Sandbox.TABLE_CATALOG);
      options.functionSettings.forEach(
          (name, value) -> functions.put("iceberg-udf." + name, value));
      catalogs.put("udf", functions);
    }
    options.trinoCatalogs.forEach(
        (name, properties) ->
            catalogs.computeIfAbsent(name, unused -> new LinkedHashMap<>()).putAll(properties));
    return catalogs;
  }

  private Map<String, String> tableSettings(URI tableCatalog) {
    Map<String, String> tables = new LinkedHashMap<>();
    tables.put("connector.name", "iceberg");
    tables.put("iceberg.catalog.type", "rest");
    tables.put("iceberg.rest-catalog.uri", tableCatalog.toString());
    tables.put("iceberg.rest-catalog.nested-namespace-enabled", "true");
    tables.put(release.major() < 483 ? "fs.native-local.enabled" : "fs.local.enabled", "true");
    tables.put("local.location", "/");
    return tables;
  }

  private void installConnector(Path plugins, String connector) throws IOException {
    String pluginClass = CONNECTOR_PLUGINS.get(connector);
    Path folder = plugins.resolve(connector);
    if (pluginClass == null || Files.exists(folder)) {
      return;
    }
    Files.createDirectory(folder);
    List<Path> jars = fetcher.jars(Artifacts.trinoConnector(release, connector));
    // Trino loads jars in the order of their names, and two groups may have a jar of one name.
    for (int i = 0; i < jars.size(); i++) {
      Path jar = jars.get(i);
      Files.createSymbolicLink(folder.resolve("%03d-%s".formatted(i, jar.getFileName())), jar);
    }
    // A connector's jar does not name its plugin class: Trino's build puts that in another jar.
    try (FileSystem jar =
        FileSystems.newFileSystem(folder.resolve("services.jar"), Map.of("create", "true"))) {
      Path services = Files.createDirectories(jar.getPath("META-INF/services"));
      Files.writeString(services.resolve("io.trino.spi.Plugin"), pluginClass);
    }
  }

  private ChildProcess startNode(boolean coordinator, URI uri, List<Path> jars) throws IOException {
    String role = coordinator ? "coordinator" : "worker";
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("coordinator", String.valueOf(coordinator));
    settings.put("node.id", role);
    settings.put("node.environment", "sandbox");
    settings.put("node.bind-ip", Launcher.LOOPBACK);
    settings.put("node.internal-address", Launcher.LOOPBACK);
    settings.put("http-server.http.port", String.valueOf(coordinator ? uri.getPort() : 0));
    settings.put("http-server.log.enabled", "false");
    settings.put("discovery.uri", uri.toString());
    settings.put("plugin.dir", home.resolve("plugin").toString());
    settings.put("catalog.config-dir", home.resolve("catalog").toString());
    if (coordinator) {
      settings.put("node-scheduler.include-coordinator", String.valueOf(!options.separateWorker));
    }
    settings.putAll(options.trinoSettings);
    List<String> flags = new ArrayList<>(FLAGS);
    flags.add("-Dtrino.version=" + release.version());
    Launcher.Jvm jvm = new Launcher.Jvm("Trino's " + role, jdk, flags, jars, "TrinoMain");
    return launcher.start(jvm, home.resolve(role), settings, options.fullJit);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
