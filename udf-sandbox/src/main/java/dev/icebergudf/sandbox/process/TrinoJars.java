package dev.icebergudf.sandbox.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The class path of a Trino server. A jar is known by what it holds, since a tarball, a vendor and
 * Maven each name it in their own way.
 *
 * @param version the server's, with any vendor's label
 * @param spiVersion what the server tells a plugin. A vendor may leave its label off this one.
 */
public record TrinoJars(List<Path> paths, String version, String spiVersion) {
  private static final String SERVER = "io/trino/server/Server.class";
  private static final String SPI_VERSION = "io/trino/spi/trino-spi-version.txt";
  private static final Pattern VERSION_IN_NAME = Pattern.compile("-(\\d[\\w.-]*)\\.jar$");

  /** A class file's major version is at this offset, and is this much above its Java's. */
  private static final int MAJOR_OFFSET = 6;

  private static final int MAJOR_OF_JAVA_0 = 44;

  /** Reads the release from the jars. The errors speak of them as lying in the given place. */
  public static TrinoJars read(String place, List<Path> paths) {
    Path server = only(place, paths, SERVER, "trino-main");
    Path spi = only(place, paths, SPI_VERSION, "trino-spi");
    String version = versionOf(server);
    String spiVersion = new String(bytes(spi, SPI_VERSION), UTF_8).strip();
    if (number(server, version) != number(spi, spiVersion)) {
      throw new EngineException(
          "%s mixes releases: the server is of Trino %s, and the SPI of Trino %s"
              .formatted(place, version, spiVersion));
    }
    int java = ByteBuffer.wrap(bytes(server, SERVER)).getShort(MAJOR_OFFSET) - MAJOR_OF_JAVA_0;
    int ours = EngineRelease.jdks(Dialect.TRINO).get(0);
    if (java > ours) {
      throw new EngineException(
          "Trino %s needs Java %d, and this release of iceberg-udf builds and starts Trino with JDK %d"
              .formatted(version, java, ours));
    }
    return new TrinoJars(List.copyOf(paths), version, spiVersion);
  }

  /** The release, without any label. */
  public int number() {
    return new EngineRelease(Dialect.TRINO, version).major();
  }

  /** The first jar that holds a file, such as {@code io/trino/sql/parser/SqlParser.class}. */
  public Optional<Path> holding(String entry) {
    return paths.stream().filter(path -> holds(path, entry)).findFirst();
  }

  /** The version in a jar's manifest, or else in its name. */
  public static String versionOf(Path path) {
    Matcher name = VERSION_IN_NAME.matcher(path.getFileName().toString());
    try (JarFile jar = new JarFile(path.toFile())) {
      return Optional.ofNullable(jar.getManifest())
          .map(
              manifest ->
                  manifest.getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION))
          .orElseGet(() -> name.find() ? name.group(1) : "");
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  private static Path only(String place, List<Path> paths, String entry, String artifact) {
    List<Path> found = paths.stream().filter(path -> holds(path, entry)).toList();
    if (found.isEmpty()) {
      throw new EngineException(
          "%s is not a Trino server's: it has no jar of %s".formatted(place, artifact));
    }
    if (found.size() > 1) {
      throw new EngineException(
          "%s has more than one jar of %s, as after half an upgrade: %s"
              .formatted(place, artifact, found.stream().map(Path::getFileName).toList()));
    }
    return found.get(0);
  }

  private static int number(Path jar, String version) {
    try {
      return new EngineRelease(Dialect.TRINO, version).major();
    } catch (IllegalArgumentException e) {
      throw new EngineException(
          "%s has the version '%s', which is no release of Trino with a label such as 480-e.1"
              .formatted(jar, version),
          e);
    }
  }

  private static boolean holds(Path path, String entry) {
    try (JarFile jar = new JarFile(path.toFile())) {
      return jar.getEntry(entry) != null;
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  private static byte[] bytes(Path path, String entry) {
    try (JarFile jar = new JarFile(path.toFile())) {
      return jar.getInputStream(jar.getEntry(entry)).readAllBytes();
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  private static EngineException unreadable(Path path, IOException cause) {
    return new EngineException("%s cannot be read as a jar (%s)".formatted(path, cause), cause);
  }
}
