package dev.icebergudf.sandbox;

import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import java.net.URI;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to start an engine. Each method changes this object and returns it. */
public final class EngineOptions {
  final @Nullable URI functionServer;
  final Map<String, String> functionSettings = new LinkedHashMap<>();
  final Map<String, String> sparkSettings = new LinkedHashMap<>();
  final Map<String, String> trinoSettings = new LinkedHashMap<>();
  final Map<String, Map<String, String>> trinoCatalogs = new LinkedHashMap<>();
  private final Map<Dialect, EngineRelease> releases = new EnumMap<>(Dialect.class);
  boolean separateWorker;
  boolean fullJit;
  Duration queryTimeout = Duration.ofMinutes(3);

  private EngineOptions(@Nullable URI functionServer) {
    this.functionServer = functionServer;
  }

  /** An engine with our plugin or extension, reading functions from the given server. */
  public static EngineOptions withFunctions(URI functionServer) {
    return new EngineOptions(functionServer);
  }

  /** An engine with nothing of ours in it. */
  public static EngineOptions stock() {
    return new EngineOptions(null);
  }

  /**
   * Sets one of the settings that have the same name in both engines, such as {@code cache-ttl}.
   */
  public EngineOptions functionSetting(String name, String value) {
    functionSettings.put(name, value);
    return this;
  }

  /** Runs a release of an engine in place of the standard one. */
  public EngineOptions release(EngineRelease release) {
    releases.put(release.dialect(), release);
    return this;
  }

  public EngineRelease releaseOf(Dialect dialect) {
    return releases.getOrDefault(dialect, EngineRelease.standard(dialect));
  }

  /** Sets or replaces a Spark setting, given by its full name. */
  public EngineOptions sparkSetting(String name, String value) {
    sparkSettings.put(name, value);
    return this;
  }

  /** Gives Spark a function of this name that does what Trino's {@code TRY} does. */
  public EngineOptions sparkTryFunction(String name) {
    return sparkSetting("iceberg-udf.try-function", name);
  }

  /** Sets or replaces a line of {@code config.properties} on each Trino node. */
  public EngineOptions trinoSetting(String name, String value) {
    trinoSettings.put(name, value);
    return this;
  }

  /**
   * Adds a Trino catalog, or adds properties to {@code lake} or {@code udf}. Trino's own {@code
   * iceberg}, {@code jmx}, {@code memory} and {@code tpch} connectors are fetched when named.
   */
  public EngineOptions trinoCatalog(String name, Map<String, String> properties) {
    trinoCatalogs.computeIfAbsent(name, unused -> new LinkedHashMap<>()).putAll(properties);
    return this;
  }

  /** Runs Trino as a coordinator that runs no tasks, and a worker in a process of its own. */
  public EngineOptions separateWorker() {
    separateWorker = true;
    return this;
  }

  /** Turns on the optimizing JIT compiler, which slows a short run and is needed to measure. */
  public EngineOptions fullJit() {
    fullJit = true;
    return this;
  }

  /** Sets how long a statement may take before the engine is stopped. */
  public EngineOptions queryTimeout(Duration timeout) {
    queryTimeout = timeout;
    return this;
  }
}
