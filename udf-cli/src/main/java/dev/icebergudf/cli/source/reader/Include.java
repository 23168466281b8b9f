package dev.icebergudf.cli.source.reader;

import dev.icebergudf.cli.source.InvalidSourcesException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * An {@code include: PATH}, which stands for another file's set-up or for a body in a file.
 *
 * @param relative the path as it is given, from the folder of the file that has it
 * @param path the file, which exists
 */
record Include(Path relative, Path path) {
  private static final String KEY = "include";

  /** What is done with the file. */
  interface Reader<T> {
    Optional<T> read(Include include) throws IOException;
  }

  static boolean isOne(YamlValue value) {
    return value.isMapping()
        && value.entries().orElse(List.of()).stream().anyMatch(entry -> entry.name().equals(KEY));
  }

  /**
   * Reads the file that a value names. Its problems are reported to the file that includes it.
   *
   * @param kind the extension that a message asks for
   */
  static <T> Optional<T> read(
      YamlValue value, String kind, Predicate<Path> isOfKind, Reader<T> reader) {
    Optional<String> name =
        value.fields(List.of(KEY)).flatMap(keys -> keys.required(KEY)).flatMap(YamlValue::name);
    if (name.isEmpty()) {
      return Optional.empty();
    }
    try {
      Path relative = Path.of(name.get()).normalize();
      Path path = value.file().path().resolveSibling(relative).normalize();
      if (relative.isAbsolute() || !isOfKind.test(relative)) {
        return value.refuse(
            "'include' takes the path of a %s file from this file's folder, not '%s'"
                .formatted(kind, name.get()));
      }
      return Files.isRegularFile(path)
          ? reader.read(new Include(relative, path))
          : value.refuse("cannot include %s: no such file".formatted(path));
    } catch (InvalidSourcesException e) {
      value.file().report(e.problems());
      return Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return value.refuse("cannot include %s: %s".formatted(name.get(), e));
    }
  }
}
