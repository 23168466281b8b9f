package dev.icebergudf.trinozip;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.process.Launcher;
import dev.icebergudf.sandbox.process.TrinoHome;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.function.Consumer;

/**
 * Checks a zip on an installed Trino. The tests run on a scratch copy that is already marked as
 * checked, and that copy replaces the zip once they have passed. So the plugin needs no switch that
 * would start it unchecked, and what is installed is what was tested.
 */
record ZipCheck(Suite suite, Consumer<String> progress) {
  /** Runs the tests that apply to a plugin, and throws unless they pass. */
  interface Suite {
    TestReports run(TrinoHome home, Path plugin, boolean hasInliner) throws IOException;
  }

  TestReports check(TrinoHome home, Path given) throws IOException {
    if (!Files.isRegularFile(given)) {
      throw new TrinoZipException(
          given + " is missing: build the zip with bin/release --trino-home FOLDER");
    }
    Path file = given.toRealPath();
    if (file.startsWith(home.folder())) {
      throw new TrinoZipException(
          "%s is inside %s, where the check changes nothing: copy the zip out of there"
              .formatted(given, home.folder()));
    }
    if (!Files.isWritable(file.resolveSibling(""))) {
      throw new TrinoZipException(
          given + " could not be marked as checked: copy it to a folder that you can write to");
    }
    try (Launcher scratch = new Launcher(progress)) {
      PluginZip copy = open(given, Files.copy(file, scratch.folder().resolve("plugin.zip")));
      checkFits(given, copy, home);
      copy.markChecked(home.jars().spiVersion());
      TestReports reports = suite.run(home, copy.extract(scratch.folder()), copy.hasInliner());
      Path beside = file.resolveSibling(file.getFileName() + ".checked");
      Files.move(Files.copy(copy.file(), beside, REPLACE_EXISTING), file, ATOMIC_MOVE);
      return reports;
    }
  }

  private static PluginZip open(Path given, Path copy) {
    try {
      return PluginZip.open(copy);
    } catch (IOException | ProviderNotFoundException e) {
      throw new TrinoZipException(
          given + " is not a zip of the Trino plugin, as this release of iceberg-udf builds it", e);
    }
  }

  private static void checkFits(Path given, PluginZip zip, TrinoHome home) {
    if (zip.hasInliner()
        && new EngineRelease(Dialect.TRINO, zip.trinoVersion()).major() != home.jars().number()) {
      throw new TrinoZipException(
          "%s is made for Trino %s, and this is Trino %s: build its own zip with bin/release --trino-home FOLDER"
              .formatted(given, zip.trinoVersion(), home.jars().version()));
    }
  }
}
