package dev.icebergudf.sandbox;

import static com.google.common.base.CaseFormat.LOWER_CAMEL;
import static com.google.common.base.CaseFormat.UPPER_CAMEL;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.process.TrinoHome;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;

/** Lays out a stock Trino server, whose plugins load in isolated class loaders, and starts it. */
final class TrinoServer {
  private static final String CONNECTOR = "connector.name";
  private static final String OUR_CONNECTOR = "iceberg_udf";
  private static final String COORDINATOR_URI = "discovery.uri";

  private static final List<String> FLAGS =
      List.of(
          "-Dconfig=config.properties",
          "-Xmx3g",
          "-XX:+UseG1GC",
          "--add-modules=jdk.incubator.vector",
          "--enable-native-access=ALL-UNNAMED",
          "-Djdk.attach.allowAttachSelf=true",
          "-XX:+EnableDynamicAgentLoading");

  private TrinoServer() {}

  static EngineConfig configure(EngineRelease release, URI tableCatalog) throws IOException {
    EngineConfig config = new EngineConfig(release, FLAGS);
    String version = release.home().map(home -> home.jars().version()).orElse(release.version());
    config.jvmFlags().add("-Dtrino.version=" + version);

    int port = freePort();
    Map<String, String> properties = config.properties();
    properties.put("node.id", "coordinator");
    properties.put("node.environment", "sandbox");
    properties.put("node.bind-ip", Launcher.LOOPBACK);
    properties.put("node.internal-address", Launcher.LOOPBACK);
    properties.put("http-server.http.port", String.valueOf(port));
    properties.put("http-server.log.enabled", "false");
    properties.put(COORDINATOR_URI, "http://" + Launcher.LOOPBACK + ":" + port);
    properties.put("plugin.dir", "plugin");
    properties.put("catalog.config-dir", "catalog");

    if (release.hasTables()) {
      Map<String, String> tables = config.catalog(Sandbox.TABLE_CATALOG);
      tables.put(CONNECTOR, "iceberg");
      tables.put("iceberg.catalog.type", "rest");
      tables.put("iceberg.rest-catalog.uri", tableCatalog.toString());
      tables.put("iceberg.rest-catalog.nested-namespace-enabled", "true");
      tables.put(release.major() < 483 ? "fs.native-local.enabled" : "fs.local.enabled", "true");
      tables.put("local.location", "/");
    }
    return config;
  }

  static void addFunctions(EngineConfig config, URI server, Map<String, String> settings) {
    Map<String, String> catalog = config.catalog("udf");
    catalog.put(CONNECTOR, OUR_CONNECTOR);
    catalog.put("iceberg.rest-catalog.uri", server.toString());
    catalog.put("iceberg-udf.table-catalog", Sandbox.TABLE_CATALOG);
    settings.forEach((name, value) -> catalog.put("iceberg-udf." + name, value));
  }

  static Engine start(EngineConfig config, Launcher launcher, Path jdk, Path home)
      throws IOException {
    EngineRelease release = config.release();
    Path plugins = Files.createDirectory(home.resolve("plugin"));
    Set<String> connectors = new TreeSet<>();
    for (String name : config.catalogs().keySet()) {
      write(home.resolve("catalog/" + name + ".properties"), config.catalog(name));
      connectors.add(requireNonNull(config.catalog(name).get(CONNECTOR), CONNECTOR));
    }
    if (connectors.remove(OUR_CONNECTOR)) {
      Files.createSymbolicLink(
          plugins.resolve("iceberg-udf"),
          config.trinoPlugin().orElseGet(() -> Installation.trinoPlugin(release)));
    }
    List<Path> jars =
        new ArrayList<>(
            release.home().isPresent()
                ? linkInstalled(release.home().get(), connectors, plugins)
                : fetch(release, connectors, plugins, launcher));
    Path features = home.resolve("features");
    declareService(
        features, "jakarta.ws.rs.core.Feature", "dev.icebergudf.sandbox.child.SchemaHeaders");
    jars.add(features);

    write(home.resolve("config.properties"), config.properties());
    String title = "Trino's " + config.properties().get("node.id");
    Launcher.Jvm jvm = new Launcher.Jvm(title, jdk, config.jvmFlags(), jars, "TrinoMain");
    URI uri = URI.create(requireNonNull(config.properties().get(COORDINATOR_URI)));
    return new TrinoEngine(uri, launcher.start(jvm, home));
  }

  /** Links to an installation's own connectors, and returns its server's jars. */
  private static List<Path> linkInstalled(TrinoHome home, Set<String> connectors, Path plugins)
      throws IOException {
    for (String name : connectors) {
      Path folder =
          home.plugin(name)
              .orElseThrow(() -> new EngineException(home.folder() + " has no plugin/" + name));
      Files.createSymbolicLink(plugins.resolve(name), folder);
    }
    return home.jars().paths();
  }

  /** Fetches and installs a release's connectors, and returns its server's jars. */
  private static List<Path> fetch(
      EngineRelease release, Set<String> connectors, Path plugins, Launcher launcher)
      throws IOException {
    List<Path> jars = launcher.fetch(Artifacts.trino(release.toString(), "main", release));
    for (String name : connectors) {
      Artifacts connector =
          Artifacts.trino("the " + name + " connector of " + release, name, release);
      installConnector(name, launcher.fetch(connector), plugins);
    }
    return jars;
  }

  /** Installs one of Trino's own connectors, such as {@code iceberg} or {@code memory}. */
  private static void installConnector(String name, List<Path> jars, Path plugins)
      throws IOException {
    Path folder = Files.createDirectory(plugins.resolve(name));
    // Trino loads jars in the order of their names, and two groups may have a jar of one name.
    for (int i = 0; i < jars.size(); i++) {
      Path jar = jars.get(i);
      Files.createSymbolicLink(folder.resolve("%03d-%s".formatted(i, jar.getFileName())), jar);
    }
    // A connector's jar does not name its plugin class: Trino's build puts that in another jar.
    String plugin =
        "io.trino.plugin.%s.%sPlugin".formatted(name, LOWER_CAMEL.to(UPPER_CAMEL, name));
    try (FileSystem jar =
        FileSystems.newFileSystem(folder.resolve("services.jar"), Map.of("create", "true"))) {
      declareService(jar.getPath("/"), "io.trino.spi.Plugin", plugin);
    }
  }

  private static void declareService(Path root, String service, String provider)
      throws IOException {
    Path services = Files.createDirectories(root.resolve("META-INF/services"));
    Files.writeString(services.resolve(service), provider);
  }

  private static void write(Path file, Map<String, String> entries) throws IOException {
    Properties properties = new Properties();
    properties.putAll(entries);
    MoreFiles.createParentDirectories(file);
    try (OutputStream out = Files.newOutputStream(file)) {
      properties.store(out, null);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
