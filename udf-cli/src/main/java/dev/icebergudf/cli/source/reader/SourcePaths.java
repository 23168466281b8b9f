package dev.icebergudf.cli.source.reader;

import com.google.common.collect.Streams;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.server.rules.StoreMarker;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which files are sources, and the names that their paths give. */
final class SourcePaths {
  private SourcePaths() {}

  /** The files below a folder, in order, but for what is hidden, ignored or in a store. */
  static List<Path> find(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    IgnoreFiles ignored = new IgnoreFiles();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path child, BasicFileAttributes attributes)
              throws IOException {
            if (StoreMarker.isIn(child) || isPassedOver(child, true)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            ignored.enter(child);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!isPassedOver(file, false)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
            if (!isPassedOver(path, Files.isDirectory(path))) {
              throw e;
            }
            return FileVisitResult.CONTINUE;
          }

          private boolean isPassedOver(Path path, boolean isFolder) {
            return !path.equals(folder) && (hidden(path) || ignored.ignores(path, isFolder));
          }
        });
    return files.stream().sorted().toList();
  }

  static boolean isSql(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".sql");
  }

  static boolean isYaml(Path file) {
    return isSource(file) && !SourceFile.isJson(file);
  }

  static boolean isSource(Path file) {
    return extension(file).isPresent();
  }

  /** The function at a path relative to the folder of sources. */
  static FunctionIdentifier identifier(Path relative) {
    List<String> levels = new ArrayList<>(levels(relative));
    String file = levels.remove(levels.size() - 1);
    int end = file.length() - extension(relative).orElseThrow().length();
    return new FunctionIdentifier(levels, file.substring(0, end));
  }

  /** The names in a path. macOS may spell an accent as two characters where a query has one. */
  static List<String> levels(Path relative) {
    return Streams.stream(relative)
        .map(part -> Normalizer.normalize(part.toString(), Normalizer.Form.NFC))
        .toList();
  }

  private static Optional<String> extension(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Stream.of(".yaml", ".yml", ".metadata.json", ".json").filter(name::endsWith).findFirst();
  }

  private static boolean hidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }
}
