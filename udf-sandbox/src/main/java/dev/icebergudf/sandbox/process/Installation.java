package dev.icebergudf.sandbox.process;

import dev.icebergudf.sandbox.sql.Dialect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Where this program's files are, in a checkout or in the unpacked archive. */
public final class Installation {
  private static final String BUILD = "run mvn -DskipTests package";
  private static final String UNPACK = "unpack the archive again";

  private Installation() {}

  public static Path examples() {
    return existing("examples", isArchive() ? UNPACK : "check it out again");
  }

  /** The folder for what is costly to make again, and safe to delete. */
  public static Path cache() {
    String base = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    return (base.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(base))
        .resolve("iceberg-udf")
        .toAbsolutePath();
  }

  public static Path trinoPlugin(EngineRelease release) {
    if (release.major() == EngineRelease.standard(Dialect.TRINO).major()) {
      return isArchive()
          ? existing("trino/iceberg-udf", UNPACK)
          : existing("trino-plugin/target/plugin/iceberg-udf", BUILD);
    }
    String name = "trino" + release.version();
    String ifSupported = ", if docs/versions.md lists " + release;
    return isArchive()
        ? existing(
            name + "/iceberg-udf",
            "unzip iceberg-udf-%1$s-*.zip into the folder %1$s".formatted(name) + ifSupported)
        : existing(
            "trino-plugin/target/" + name + "/plugin/iceberg-udf",
            "run bin/release " + name + ifSupported);
  }

  public static Path sparkJar(EngineRelease release) {
    String line = "spark" + release.major();
    String jar = "iceberg-udf-%s_%s.jar".formatted(line, release.scala());
    if (release.major() == EngineRelease.standard(Dialect.SPARK).major()) {
      return isArchive()
          ? existing("spark/" + jar, UNPACK)
          : existing("spark-extension/target/" + jar, BUILD);
    }
    String ifSupported = ", if docs/versions.md lists " + release;
    return isArchive()
        ? existing("spark/" + jar, "copy it there from the release" + ifSupported)
        : existing(
            "spark-extension/target/" + line + "/" + jar, "run bin/release " + line + ifSupported);
  }

  /** The jar or folder that holds this module's classes. */
  static Path code() {
    return Path.of(
        URI.create(
            Installation.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /**
   * The top of the archive or the checkout: the nearest folder above the code with the launcher.
   */
  public static Path home() {
    return Stream.iterate(code(), Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve("bin/iceberg-udf")))
        .findFirst()
        .orElseThrow(
            () ->
                new EngineException(
                    "no folder above " + code() + " has bin/iceberg-udf: " + UNPACK));
  }

  private static boolean isArchive() {
    return Files.exists(home().resolve("lib/udf-cli.jar"));
  }

  private static Path existing(String name, String cure) {
    Path path = home().resolve(name);
    if (!Files.exists(path)) {
      throw new EngineException(path + " is missing: " + cure);
    }
    return path;
  }
}
