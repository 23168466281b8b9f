package dev.icebergudf.cli.engines;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where this program's files are, in a checkout or in the unpacked archive. */
public final class Installation {
  private static final String SPARK_JAR = "iceberg-udf-spark4_2.13.jar";

  private Installation() {}

  public static Path examples() {
    return find("examples", "examples");
  }

  /** The folder for what is costly to make again, and safe to delete. */
  public static Path cache() {
    String base = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    return (base.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(base))
        .resolve("iceberg-udf")
        .toAbsolutePath();
  }

  static Path trinoPlugin() {
    return find("trino/iceberg-udf", "trino-plugin/target/plugin/iceberg-udf");
  }

  static Path sparkJar() {
    return find("spark/" + SPARK_JAR, "spark-extension/target/" + SPARK_JAR);
  }

  /** The jar or folder that holds this class. */
  static Path code() {
    try {
      return Path.of(
          Installation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Path find(String inArchive, String inCheckout) {
    boolean archive = code().endsWith("lib/udf-cli.jar");
    Path path =
        code().resolveSibling(archive ? "../" + inArchive : "../../" + inCheckout).normalize();
    if (!Files.exists(path)) {
      throw new EngineException(
          "%s is missing: %s"
              .formatted(
                  path, archive ? "unpack the archive again" : "run mvn -DskipTests package"));
    }
    return path;
  }
}
