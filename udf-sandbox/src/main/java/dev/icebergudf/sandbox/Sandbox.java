package dev.icebergudf.sandbox;

import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * Iceberg's own REST catalog over SQLite, and any number of engines that share its tables. All are
 * child processes on loopback, which end when the sandbox is closed or this process ends.
 */
public final class Sandbox implements AutoCloseable {
  /** The name of the catalog of tables, in both engines. */
  public static final String TABLE_CATALOG = "lake";

  private final Consumer<String> progress;
  private final Launcher launcher;
  private final ChildProcess tableCatalog;

  private Sandbox(Path tables, Consumer<String> progress) throws IOException {
    this.progress = progress;
    launcher = new Launcher(progress);
    Artifacts artifacts = Artifacts.tableCatalog();
    Path jdk = Path.of(System.getProperty("java.home"));
    List<String> flags =
        List.of("-Xmx512m", "-XX:+UseSerialGC", "-Dtables=" + folder().resolve(tables));
    Launcher.Jvm jvm =
        new Launcher.Jvm(
            artifacts.title(), jdk, flags, launcher.fetch(artifacts), "TableCatalogMain");
    progress.accept("Starting " + artifacts.title());
    tableCatalog = launcher.start(jvm, Files.createDirectory(folder().resolve("catalog")));
  }

  /**
   * Starts a catalog with no tables.
   *
   * @param progress takes a line about each slow step
   */
  public static Sandbox start(Consumer<String> progress) throws IOException {
    return new Sandbox(Path.of("tables"), progress);
  }

  /** Starts a catalog whose tables are kept in the given folder, from one run to the next. */
  public static Sandbox start(Path tables, Consumer<String> progress) throws IOException {
    return new Sandbox(tables.toAbsolutePath(), progress);
  }

  /** Fails, before anything is fetched or started, if an engine lacks its JDK. */
  public static void checkJdks(Collection<Dialect> dialects) throws IOException {
    for (Dialect dialect : dialects) {
      Launcher.findJdk(dialect.title(), dialect);
    }
  }

  /** Spells the schema that holds the tables and functions of an Iceberg namespace. */
  public static String schema(Dialect dialect, List<String> namespace) {
    return TABLE_CATALOG + "." + dialect.quote(namespace);
  }

  /** Spells the full name of a function. */
  public static String function(Dialect dialect, List<String> namespace, String name) {
    return schema(dialect, namespace) + "." + dialect.quote(name);
  }

  /** A scratch folder, which holds the logs. It is deleted at the end, unless an engine failed. */
  public Path folder() {
    return launcher.folder();
  }

  /** Drops every table, view and namespace. */
  public void clearTableCatalog() {
    tableCatalog.ask("clear", Duration.ofMinutes(1));
  }

  /** The configuration of a stock engine that has this sandbox's tables, good for one start. */
  public EngineConfig configure(EngineRelease release) throws IOException {
    URI tables = URI.create(tableCatalog.awaitReady());
    return switch (release.dialect()) {
      case TRINO -> TrinoServer.configure(release, tables);
      case SPARK -> SparkEngine.configure(release, tables);
    };
  }

  /** Fetches an engine and starts it, without waiting for it to be ready. */
  public Engine start(EngineConfig config) throws IOException {
    Dialect dialect = config.release().dialect();
    Path jdk = Launcher.findJdk(dialect.title(), dialect);
    Path home = Files.createTempDirectory(folder(), dialect + "-");
    Engine engine =
        switch (dialect) {
          case TRINO -> TrinoServer.start(config, launcher, jdk, home);
          case SPARK -> SparkEngine.start(config, launcher, jdk, home);
        };
    progress.accept("Starting " + config.release());
    return engine;
  }

  @Override
  public void close() {
    launcher.close();
  }
}
