package dev.icebergudf.sandbox;

import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.ChildProcess;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Installation;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Spark in local mode, with Iceberg's own catalog and extensions. */
record SparkEngine(ChildProcess process) implements Engine {
  private static final String EXTENSIONS = "spark.sql.extensions";
  private static final String OUR_EXTENSION = "dev.icebergudf.spark.IcebergUdfExtensions";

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

  static EngineConfig configure(EngineRelease release, URI tableCatalog) {
    EngineConfig config =
        new EngineConfig(release, List.of("-Xmx3g", "-Xss4m", "-XX:+UseParallelGC"));
    OPENED_PACKAGES.forEach(
        name -> config.jvmFlags().add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    config.jvmFlags().add("-Dio.netty.tryReflectionSetAccessible=true");

    Map<String, String> properties = config.properties();
    properties.put("spark.master", "local[2]");
    properties.put("spark.driver.host", Launcher.LOOPBACK);
    properties.put("spark.ui.enabled", "false");
    properties.put("spark.log.level", "WARN");
    properties.put("spark.sql.shuffle.partitions", "2");
    properties.put("spark.sql.datetime.java8API.enabled", "true");
    // ANSI mode is the default only from Spark 4.0.
    properties.put("spark.sql.ansi.enabled", "true");
    // A statement that runs out of memory should fail, and leave Spark running.
    properties.put("spark.executor.killOnFatalError.depth", "0");

    properties.put(EXTENSIONS, "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions");

    Map<String, String> tables = config.catalog(Sandbox.TABLE_CATALOG);
    tables.put("", "org.apache.iceberg.spark.SparkCatalog");
    tables.put("type", "rest");
    tables.put("uri", tableCatalog.toString());
    tables.put("io-impl", "org.apache.iceberg.hadoop.HadoopFileIO");
    // Another engine may write the tables.
    tables.put("cache-enabled", "false");
    return config;
  }

  static void addFunctions(EngineConfig config, URI server, Map<String, String> settings) {
    config.properties().merge(EXTENSIONS, OUR_EXTENSION, (others, ours) -> others + "," + ours);
    Map<String, String> catalog = config.catalog(Sandbox.TABLE_CATALOG);
    catalog.put("udf.uri", server.toString());
    settings.forEach((name, value) -> catalog.put("udf." + name, value));
  }

  static Engine start(EngineConfig config, Launcher launcher, Path jdk, Path home)
      throws IOException {
    List<Path> jars = new ArrayList<>();
    if (config.properties().getOrDefault(EXTENSIONS, "").contains(OUR_EXTENSION)) {
      jars.add(Installation.sparkJar(config.release()));
    }
    jars.addAll(0, launcher.fetch(Artifacts.spark(config.release())));
    List<String> flags = new ArrayList<>(config.jvmFlags());
    config.properties().forEach((key, value) -> flags.add("-D" + key + "=" + value));
    for (String name : config.catalogs().keySet()) {
      String prefix = "-Dspark.sql.catalog." + name;
      config
          .catalog(name)
          .forEach(
              (key, value) -> flags.add(prefix + (key.isEmpty() ? "" : ".") + key + "=" + value));
    }
    return new SparkEngine(
        launcher.start(new Launcher.Jvm("Spark", jdk, flags, jars, "SparkMain"), home));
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
  public void awaitReady() {
    process.awaitReady();
  }

  @Override
  public Result run(String sql, Duration timeout) {
    return (Result) process.ask("run " + sql, timeout);
  }

  @Override
  public void setUser(String user) {
    process.ask("user " + user, DEFAULT_TIMEOUT);
  }

  @Override
  public void newSession() {
    process.ask("new-session", DEFAULT_TIMEOUT);
  }

  @Override
  public void close() {
    process.close();
  }
}
