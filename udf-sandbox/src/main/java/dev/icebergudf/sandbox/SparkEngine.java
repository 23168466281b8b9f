package dev.icebergudf.sandbox;

import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.process.MavenFetcher;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Spark in local mode, with Iceberg's own catalog and extensions. */
final class SparkEngine implements Engine {
  private static final String CATALOG = "spark.sql.catalog." + Sandbox.TABLE_CATALOG;
  private static final String ICEBERG_EXTENSIONS =
      "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions";

  /** The packages that Spark's own launcher opens, and that local mode needs. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.util.calendar");

  private final ChildProcess process;
  private final Duration queryTimeout;

  private SparkEngine(ChildProcess process, Duration queryTimeout) {
    this.process = process;
    this.queryTimeout = queryTimeout;
  }

  /** Starts the process. The result waits until it is ready. */
  static Supplier<Engine> launch(
      MavenFetcher fetcher,
      Launcher launcher,
      Path jdk,
      Path home,
      EngineOptions options,
      URI tableCatalog)
      throws IOException {
    EngineRelease release = options.releaseOf(Dialect.SPARK);
    List<Path> extension =
        options.functionServer == null ? List.of() : List.of(Installation.sparkJar(release));
    List<Path> jars = new ArrayList<>(fetcher.jars(Artifacts.spark(release)));
    jars.addAll(extension);
    List<String> flags = new ArrayList<>(List.of("-Xmx3g", "-Xss4m", "-XX:+UseParallelGC"));
    OPENED_PACKAGES.forEach(name -> flags.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    flags.add("-Dio.netty.tryReflectionSetAccessible=true");
    ChildProcess process =
        launcher.start(
            new Launcher.Jvm("Spark", jdk, flags, jars, "SparkMain"),
            home,
            settings(options, tableCatalog),
            options.fullJit);
    return () -> {
      process.awaitReady();
      return new SparkEngine(process, options.queryTimeout);
    };
  }

  private static Map<String, String> settings(EngineOptions options, URI tableCatalog) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("spark.master", "local[2]");
    settings.put("spark.driver.host", Launcher.LOOPBACK);
    settings.put("spark.ui.enabled", "false");
    settings.put("spark.log.level", "WARN");
    settings.put("spark.sql.shuffle.partitions", "2");
    settings.put("spark.sql.datetime.java8API.enabled", "true");
    // It is the default from Spark 4.0.
    settings.put("spark.sql.ansi.enabled", "true");
    settings.put("spark.sql.extensions", ICEBERG_EXTENSIONS);
    settings.put(CATALOG, "org.apache.iceberg.spark.SparkCatalog");
    settings.put(CATALOG + ".type", "rest");
    settings.put(CATALOG + ".uri", tableCatalog.toString());
    settings.put(CATALOG + ".io-impl", "org.apache.iceberg.hadoop.HadoopFileIO");
    // Another engine may write the tables.
    settings.put(CATALOG + ".cache-enabled", "false");
    if (options.functionServer != null) {
      settings.put(
          "spark.sql.extensions",
          ICEBERG_EXTENSIONS + ",dev.icebergudf.spark.IcebergUdfExtensions");
      settings.put(CATALOG + ".udf.uri", options.functionServer.toString());
      options.functionSettings.forEach(
          (name, value) -> settings.put(CATALOG + ".udf." + name, value));
    }
    settings.putAll(options.sparkSettings);
    return settings;
  }

  @Override
  public Dialect dialect() {
    return Dialect.SPARK;
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public Result run(String sql) {
    return run(sql, queryTimeout);
  }

  @Override
  public Result run(String sql, Duration timeout) {
    return (Result) process.ask("run " + sql, timeout);
  }

  @Override
  public void newSession() {
    process.ask("new-session", queryTimeout);
  }

  @Override
  public void close() {
    process.close();
  }
}
