package dev.icebergudf.cli.source.reader;

import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.SetupStatement;
import dev.icebergudf.cli.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the {@code setup:} of one function, with that of the files that it includes. */
final class YamlSetup {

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
      if (Include.isOne(item)) {
        Include.read(item, ".yaml", SourcePaths::isYaml, include -> include(item, include, folder));
      } else {
        YamlSql.read(item)
            .ifPresent(
                sql -> statements.add(new SetupStatement(item.file().path(), namespace, sql)));
      }
    }
  }

  /** Adds the statements of a file, and returns its path, unless it has been included before. */
  private Optional<Path> include(YamlValue item, Include include, Optional<List<String>> folder)
      throws IOException {
    if (!included.add(include.path().toRealPath())) {
      return Optional.empty();
    }
    YamlFile file = YamlFile.read(include.path());
    YamlFields fields =
        file.root().flatMap(root -> root.fields(YamlSource.KEYS)).orElseThrow(file::failure);
    if (fields.optional("setup").isEmpty()) {
      item.report("cannot include %s: it has no 'setup'".formatted(file.path()));
    }
    addAll(fields, folder.flatMap(levels -> follow(levels, include.relative())));
    if (file.problemCount() > 0) {
      throw file.failure();
    }
    return Optional.of(file.path());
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
