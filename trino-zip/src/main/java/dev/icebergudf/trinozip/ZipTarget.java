package dev.icebergudf.trinozip;

import dev.icebergudf.sandbox.process.Artifacts;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.process.TrinoHome;
import dev.icebergudf.sandbox.process.TrinoJars;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * A zip to build.
 *
 * @param name its part of the file's name, such as {@code trino479}
 * @param folder where it is built, below each module's {@code target}
 * @param jars the Trino that it is compiled against
 */
record ZipTarget(String name, String folder, TrinoJars jars, boolean hasInliner) {
  /** The zip on the SPI alone, which is for every release that has what the connector uses. */
  static final String PORTABLE = "trino-spi";

  private static final String TRINO = "trino";

  static ZipTarget installed(TrinoHome home, boolean hasInliner) {
    String name = (hasInliner ? TRINO : PORTABLE) + home.jars().number();
    return new ZipTarget(name, "trino-home", home.jars(), hasInliner);
  }

  static boolean isPublishedName(String name) {
    return name.equals(PORTABLE) || name.matches(TRINO + "\\d{3,4}");
  }

  /**
   * Fetches the jars for a name. The portable zip takes the oldest, since its parser then runs on
   * every server's Java, and its Jackson on every server's annotations.
   */
  static ZipTarget published(String name, Checkout checkout, Consumer<String> progress)
      throws IOException {
    boolean portable = name.equals(PORTABLE);
    String number = portable ? checkout.oldestTested() : name.substring(TRINO.length());
    EngineRelease release = new EngineRelease(Dialect.TRINO, number);
    try (Launcher launcher = new Launcher(progress)) {
      Artifacts server = Artifacts.trino(release.toString(), "main", release);
      TrinoJars jars = TrinoJars.read(server.title(), launcher.fetch(server));
      return new ZipTarget(name, name, jars, !portable);
    } catch (EngineException e) {
      throw new TrinoZipException(
          e.getMessage()
              + "\nTo build against an installed Trino, run bin/release --trino-home FOLDER",
          e);
    }
  }

  @Override
  public String toString() {
    return (hasInliner ? "for Trino " : "on the SPI alone, against Trino ") + jars.version();
  }
}
