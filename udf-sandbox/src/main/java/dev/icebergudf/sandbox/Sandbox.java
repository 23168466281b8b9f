package dev.icebergudf.sandbox;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.process.JdkFinder;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.process.MavenFetcher;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg's own REST catalog over SQLite, and any number of engines that share its tables. All are
 * child processes on loopback, which end when the sandbox is closed or this process ends.
 */
public final class Sandbox implements AutoCloseable {
  /** The name of the catalog of tables, in both engines. */
  public static final String TABLE_CATALOG = "lake";

  private final Path folder;
  private final Consumer<String> progress;
  private final MavenFetcher fetcher;
  private final Launcher launcher;
  private final Thread cleanUpAtExit = new Thread(this::cleanUp);
  private final ChildProcess catalogProcess;
  private final URI tableCatalog;

  private Sandbox(@Nullable Path tables, Consumer<String> progress) throws IOException {
    this.progress = progress;
    folder = Files.createTempDirectory("iceberg-udf-").toAbsolutePath();
    fetcher = new MavenFetcher(Installation.cache().resolve("engines"), progress);
    launcher = new Launcher(folder.resolve("classes"));
    Runtime.getRuntime().addShutdownHook(cleanUpAtExit);
    catalogProcess = startTableCatalog(tables == null ? folder.resolve("tables") : tables);
    tableCatalog = URI.create(catalogProcess.awaitReady());
  }

  /**
   * Starts a catalog with no tables.
   *
   * @param progress takes a line about each slow step
   */
  public static Sandbox start(Consumer<String> progress) throws IOException {
    return new Sandbox(null, progress);
  }

  /** Starts a catalog whose tables are kept in the given folder, from one run to the next. */
  public static Sandbox start(Path tables, Consumer<String> progress) throws IOException {
    return new Sandbox(tables.toAbsolutePath(), progress);
  }

  /** Fails, before anything is fetched or started, if an engine lacks its JDK. */
  public static void checkJdks(Collection<Dialect> dialects) throws IOException {
    for (Dialect dialect : dialects) {
      findJdk(dialect);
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
    return folder;
  }

  public URI tableCatalog() {
    return tableCatalog;
  }

  /** Drops every table, view and namespace. */
  public void clearTableCatalog() {
    catalogProcess.ask("clear", Duration.ofMinutes(1));
  }

  public Engine start(Dialect dialect, EngineOptions options) throws IOException {
    return start(List.of(dialect), options).get(0);
  }

  /** Starts engines side by side, and returns them in the same order once all are ready. */
  public List<Engine> start(Collection<Dialect> dialects, EngineOptions options)
      throws IOException {
    List<Supplier<Engine>> starting = new ArrayList<>();
    for (Dialect dialect : dialects) {
      Path jdk = findJdk(dialect);
      Path home = Files.createTempDirectory(folder, dialect.toString() + "-");
      starting.add(
          switch (dialect) {
            case TRINO ->
                new TrinoCluster(fetcher, launcher, jdk, home, options).launch(tableCatalog);
            case SPARK -> SparkEngine.launch(fetcher, launcher, jdk, home, options, tableCatalog);
          });
      progress.accept("Starting " + options.releaseOf(dialect));
    }
    return starting.stream().map(Supplier::get).toList();
  }

  @Override
  public void close() {
    cleanUp();
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUpAtExit);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private static Path findJdk(Dialect dialect) throws IOException {
    return JdkFinder.onThisMachine().find(dialect.title(), EngineRelease.jdks(dialect));
  }

  private ChildProcess startTableCatalog(Path tables) throws IOException {
    Artifacts artifacts = Artifacts.tableCatalog();
    Launcher.Jvm jvm =
        new Launcher.Jvm(
            artifacts.title(),
            Path.of(System.getProperty("java.home")),
            List.of("-Xmx512m", "-XX:+UseSerialGC"),
            fetcher.jars(artifacts),
            "TableCatalogMain");
    Map<String, String> settings =
        Map.of(
            "catalog-impl", "org.apache.iceberg.jdbc.JdbcCatalog",
            "uri", "jdbc:sqlite:" + Files.createDirectories(tables).resolve("catalog.db"),
            "jdbc.schema-version", "V1",
            // SQLite takes one writer at a time.
            "clients", "1",
            "warehouse", "file://" + tables.resolve("warehouse"));
    progress.accept("Starting " + artifacts.title());
    return launcher.start(jvm, folder.resolve("catalog"), settings, false);
  }

  private synchronized void cleanUp() {
    boolean keepLogs = launcher.anyFailed();
    launcher.close();
    try {
      if (!keepLogs && Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
