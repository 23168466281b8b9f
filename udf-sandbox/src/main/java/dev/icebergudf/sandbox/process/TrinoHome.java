package dev.icebergudf.sandbox.process;

import com.google.common.io.MoreFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An installed Trino. Its jars in {@code lib} and {@code plugin} are read, and nothing else. */
public record TrinoHome(Path folder, TrinoJars jars) {
  /** Throws an {@link EngineException} that says what is wrong with the folder. */
  public static TrinoHome open(Path given) throws IOException {
    if (!Files.isDirectory(given)) {
      throw new EngineException(
          given + " is not a folder: give the one that Trino was unpacked into, which holds lib/");
    }
    Path folder = given.toRealPath();
    Path lib = folder.resolve("lib");
    if (!Files.isDirectory(lib)) {
      throw new EngineException(
          "%s has no lib/: give %s"
              .formatted(
                  given,
                  folder.endsWith("lib")
                      ? "the folder above it"
                      : "the folder that Trino was unpacked into"));
    }
    if (folder.toString().contains(File.pathSeparator)) {
      throw new EngineException(
          "%s cannot be on a class path, since it has a '%s'"
              .formatted(folder, File.pathSeparator));
    }
    List<Path> jars =
        MoreFiles.listFiles(lib).stream()
            .filter(file -> MoreFiles.getFileExtension(file).equals("jar"))
            .sorted()
            .toList();
    return new TrinoHome(folder, TrinoJars.read(lib.toString(), jars));
  }

  /** The folder of one of its own plugins, such as {@code iceberg}. */
  public Optional<Path> plugin(String name) {
    return Optional.of(folder.resolve("plugin").resolve(name)).filter(Files::isDirectory);
  }
}
