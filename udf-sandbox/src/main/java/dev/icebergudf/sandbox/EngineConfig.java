package dev.icebergudf.sandbox;

import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an engine starts with. {@link Sandbox#configure} fills in the collections, and its caller
 * may change them.
 *
 * @param properties Trino's {@code config.properties}, or Spark's configuration
 * @param catalogs the properties of each catalog. In Spark they go under {@code
 *     spark.sql.catalog.<name>}, where the empty key stands for the catalog's class.
 * @param trinoPlugin the folder of our plugin, if it is not the one that was built for the release
 */
public record EngineConfig(
    EngineRelease release,
    List<String> jvmFlags,
    Map<String, String> properties,
    Map<String, Map<String, String>> catalogs,
    Optional<Path> trinoPlugin) {
  private static final String SPARK_TRY = "iceberg_udf_try";

  EngineConfig(EngineRelease release, List<String> jvmFlags) {
    this(release, new ArrayList<>(jvmFlags), new HashMap<>(), new HashMap<>(), Optional.empty());
  }

  /** The same configuration, with our plugin taken from another folder. */
  public EngineConfig withTrinoPlugin(Path folder) {
    return new EngineConfig(release, jvmFlags, properties, catalogs, Optional.of(folder));
  }

  /** The properties of a catalog, which is added if it is new. */
  public Map<String, String> catalog(String name) {
    return catalogs.computeIfAbsent(name, unused -> new HashMap<>());
  }

  /**
   * Adds our plugin or extension, so that a server's functions can be called in {@code lake}.
   *
   * @param settings those that have one name in both engines, such as {@code cache-ttl}
   */
  public EngineConfig addFunctions(URI server, Map<String, String> settings) {
    switch (release.dialect()) {
      case TRINO -> TrinoServer.addFunctions(this, server, settings);
      case SPARK -> SparkEngine.addFunctions(this, server, settings);
    }
    return this;
  }

  /** Lets Spark take {@link #tryExpression}, through a temporary function in each session. */
  public EngineConfig addTryFunction() {
    if (release.dialect() == Dialect.SPARK) {
      properties.put("iceberg-udf.try-function", SPARK_TRY);
    }
    return this;
  }

  /** Spells an expression that gives NULL for an error that the engine can catch. */
  public static String tryExpression(Dialect dialect, String sql) {
    return (dialect == Dialect.TRINO ? "TRY" : SPARK_TRY) + "(" + sql + ")";
  }
}
