package dev.icebergudf.cli.source.reader;

import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.SetupStatement;
import dev.icebergudf.cli.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the {@code setup:} of one function, with that of the files that it includes. */
final class YamlSetup {
  private static final String INCLUDE = "include";

  private final List<String> home;
  private final Set<Path> included = new HashSet<>();
  private final List<SetupStatement> statements = new ArrayList<>();

  private YamlSetup(List<String> home) {
    this.home = home;
  }

  /** Problems in an included file are reported to the file that includes it. */
  static List<SetupStatement> read(YamlFile file, YamlFields fields, List<String> namespace)
      throws IOException {
    YamlSetup setup = new YamlSetup(namespace);
    setup.included.add(file.path().toRealPath());
    setup.addAll(fields, Optional.of(namespace));
    return List.copyOf(setup.statements);
  }

  /**
   * Whether a file is there to be included, and is no function. Its name must say so too, or a
   * function that lacks its definitions would pass for one.
   */
  static boolean isShared(Path path) {
    if (!path.getFileName().toString().startsWith("_")
        || SourceFile.isJson(path)
        || !Files.isRegularFile(path)) {
      return false;
    }
    try {
      List<String> keys =
          YamlFile.read(path).root().flatMap(YamlValue::entries).orElse(List.of()).stream()
              .map(YamlValue.Entry::name)
              .toList();
      return keys.contains("setup") && !keys.contains("definitions");
    } catch (IOException | InvalidSourcesException e) {
      // Reading it as a function reports this.
      return false;
    }
  }

  /** Throws {@link InvalidSourcesException} if a file that {@link #isShared} has a fault. */
  static void checkShared(Path path) throws IOException {
    YamlFile file = YamlFile.read(path);
    read(
        file,
        file.root()
            .flatMap(root -> root.fields(List.of("setup", "doc")))
            .orElseThrow(file::failure),
        List.of());
    if (file.problemCount() > 0) {
      throw file.failure();
    }
  }

  /** Takes the folder of the fields' file within the library, or nothing if it is outside. */
  private void addAll(YamlFields fields, Optional<List<String>> folder) {
    List<String> namespace = folder.filter(levels -> !levels.isEmpty()).orElse(home);
    for (YamlValue item : fields.list("setup").orElse(List.of())) {
      if (isInclude(item)) {
        item.fields(List.of(INCLUDE))
            .flatMap(keys -> keys.required(INCLUDE))
            .flatMap(YamlValue::name)
            .ifPresent(name -> include(item, name, folder));
      } else {
        YamlSql.read(item)
            .ifPresent(
                sql -> statements.add(new SetupStatement(item.file().path(), namespace, sql)));
      }
    }
  }

  private static boolean isInclude(YamlValue item) {
    return item.isMapping()
        && item.entries().orElse(List.of()).stream()
            .anyMatch(entry -> entry.name().equals(INCLUDE));
  }

  private void include(YamlValue item, String name, Optional<List<String>> folder) {
    try {
      Path relative = Path.of(name).normalize();
      Path path = item.file().path().resolveSibling(relative).normalize();
      if (relative.isAbsolute() || !SourcePaths.isSource(relative) || SourceFile.isJson(relative)) {
        item.report(
            "'include' takes the path of a .yaml file from this file's folder, not '%s'"
                .formatted(name));
      } else if (!Files.isRegularFile(path)) {
        item.report("cannot include %s: no such file".formatted(path));
      } else if (included.add(path.toRealPath())) {
        include(item, YamlFile.read(path), folder.flatMap(levels -> follow(levels, relative)));
      }
    } catch (InvalidSourcesException e) {
      item.file().report(e.problems());
    } catch (IOException | InvalidPathException e) {
      item.report("cannot include %s: %s".formatted(name, e));
    }
  }

  private void include(YamlValue item, YamlFile file, Optional<List<String>> folder) {
    YamlFields fields =
        file.root().flatMap(root -> root.fields(YamlSource.KEYS)).orElseThrow(file::failure);
    if (fields.optional("setup").isEmpty()) {
      item.report("cannot include %s: it has no 'setup'".formatted(file.path()));
    }
    addAll(fields, folder);
    if (file.problemCount() > 0) {
      throw file.failure();
    }
  }

  /** The folder of the file that a path leads to, unless the path leaves the library. */
  private static Optional<List<String>> follow(List<String> from, Path relative) {
    List<String> levels = new ArrayList<>(from);
    for (String step : SourcePaths.levels(relative).subList(0, relative.getNameCount() - 1)) {
      if (!step.equals("..")) {
        levels.add(step);
      } else if (levels.isEmpty()) {
        return Optional.empty();
      } else {
        levels.remove(levels.size() - 1);
      }
    }
    return Optional.of(List.copyOf(levels));
  }
}
