package dev.icebergudf.cli.source;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads function sources. It reads every file before it throws {@link InvalidSourcesException}. */
public final class Sources {
  private static final String KINDS = ".yaml, .yml or .json";

  private final List<SourceFile> sources = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();
  private final boolean namespaceRequired;

  private Sources(boolean namespaceRequired) {
    this.namespaceRequired = namespaceRequired;
  }

  /** Reads a library: a folder that holds {@code <namespace>/<name>.yaml} or {@code .json}. */
  public static List<SourceFile> read(Path folder) throws IOException {
    Sources reader = new Sources(true);
    if (Files.isDirectory(folder)) {
      reader.readFolder(folder);
    } else if (Files.exists(folder)) {
      reader.report(folder, "not a folder; give the one that holds <namespace>/<name>.yaml");
    } else {
      reader.report(folder, "no such folder");
    }
    return reader.result();
  }

  /** Checks files and folders, which may be any part of a library. Returns how many files. */
  public static int validate(List<Path> paths) throws IOException {
    Sources reader = new Sources(false);
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        reader.readFolder(path);
      } else if (!Files.exists(path)) {
        reader.report(path, "no such file or folder");
      } else if (SourcePaths.isSource(path)) {
        reader.readFile(SourcePaths.identifier(path.getFileName()), path);
      } else {
        reader.report(path, "not a " + KINDS + " file");
      }
    }
    return reader.result().size();
  }

  private void readFolder(Path folder) throws IOException {
    List<Path> files = SourcePaths.find(folder);
    if (files.isEmpty()) {
      report(folder, "holds no function sources (" + KINDS + ")");
    }
    Map<FunctionIdentifier, Path> seen = new HashMap<>();
    CaseConflicts conflicts = new CaseConflicts();
    for (Path file : files) {
      FunctionIdentifier identifier = SourcePaths.identifier(folder.relativize(file));
      checkName(identifier, file);
      Path other = seen.putIfAbsent(identifier, file);
      if (other != null) {
        report(file, "function " + identifier + " is also defined in " + other);
      }
      conflicts.add(identifier).ifPresent(conflict -> report(file, conflict));
      readFile(identifier, file);
    }
  }

  private void checkName(FunctionIdentifier identifier, Path file) {
    String name = identifier.toString();
    if (namespaceRequired && identifier.namespace().isEmpty()) {
      report(file, "a function needs a namespace; move it to <namespace>/" + file.getFileName());
    }
    if (name.chars().anyMatch(Character::isISOControl)) {
      report(file, "a name cannot hold a control character");
    }
    if (name.contains("\uFFFD")) {
      report(file, "the path cannot be decoded; use a UTF-8 locale, such as LC_ALL=C.UTF-8");
    }
  }

  private void readFile(FunctionIdentifier identifier, Path file) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      report(file, "not a file that can be read; check its permissions, or where it links to");
      return;
    }
    try {
      sources.add(
          SourcePaths.isJson(file)
              ? new SourceFile(identifier, file, readJson(file), List.of(), List.of())
              : YamlSource.read(identifier, file));
    } catch (InvalidSourcesException e) {
      problems.addAll(e.problems());
    } catch (InvalidMetadataException | IllegalArgumentException | IOException e) {
      report(file, String.valueOf(e.getMessage()));
    }
  }

  private static FunctionMetadata readJson(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      // One byte too many is enough for the parser to refuse it.
      return FunctionMetadataParser.fromJson(in.readNBytes(FunctionMetadataParser.MAX_BYTES + 1));
    }
  }

  private void report(Path path, String message) {
    problems.add(new Problem(path, message));
  }

  private List<SourceFile> result() {
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(problems);
    }
    return List.copyOf(sources);
  }
}
