package dev.icebergudf.sandbox.process;

import dev.icebergudf.sandbox.sql.Dialect;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where this program's files are, in a checkout or in the unpacked archive. */
public final class Installation {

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

  public static Path trinoPlugin(EngineRelease release) {
    if (release.equals(EngineRelease.standard(Dialect.TRINO))) {
      return find("trino/iceberg-udf", "trino-plugin/target/plugin/iceberg-udf");
    }
    String name = "trino" + release.version();
    return find(
        name + "/iceberg-udf",
        "unzip iceberg-udf-%1$s-*.zip into the folder %1$s, if docs/versions.md lists %2$s"
            .formatted(name, release),
        "trino-plugin/target/" + name + "/plugin/iceberg-udf",
        "run bin/release %s, if docs/versions.md lists %s".formatted(name, release));
  }

  public static Path sparkJar(EngineRelease release) {
    String line = "spark" + release.major();
    String jar = "iceberg-udf-%s_%s.jar".formatted(line, release.scala());
    if (release.major() == EngineRelease.standard(Dialect.SPARK).major()) {
      return find("spark/" + jar, "spark-extension/target/" + jar);
    }
    return find(
        "spark/" + jar,
        "copy it there from the release, if docs/versions.md lists " + release,
        "spark-extension/target/" + line + "/" + jar,
        "run bin/release %s, if docs/versions.md lists %s".formatted(line, release));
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
    return find(inArchive, "unpack the archive again", inCheckout, "run mvn -DskipTests package");
  }

  private static Path find(
      String inArchive, String archiveCure, String inCheckout, String checkoutCure) {
    // In a checkout this jar lies in udf-cli/target/lib, or in its own module's target.
    Path home = code().resolveSibling("..").normalize();
    boolean archive = Files.exists(home.resolve("lib/udf-cli.jar"));
    Path path =
        archive
            ? home.resolve(inArchive)
            : home.resolve(home.endsWith("target") ? "../.." : "..")
                .resolve(inCheckout)
                .normalize();
    if (!Files.exists(path)) {
      throw new EngineException(
          "%s is missing: %s".formatted(path, archive ? archiveCure : checkoutCure));
    }
    return path;
  }
}
