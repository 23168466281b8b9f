package dev.icebergudf.cli.source.reader;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SqlOrigin;
import dev.icebergudf.cli.source.TranslationMark;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.rules.NameConflicts;
import dev.icebergudf.server.rules.WritingRules;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads function sources. It reads every file before it throws {@link InvalidSourcesException}. */
public final class Sources {
  /** A change to a function compares each of its overloads with the others. */
  static final int MAX_OVERLOADS = 1000;

  static final String TOO_MANY_OVERLOADS =
      "a function may have at most " + MAX_OVERLOADS + " overloads";

  /** Each name in a body is compared with each parameter. */
  private static final int MAX_PARAMETERS = 1000;

  private static final String KINDS = ".yaml, .yml or .json";

  private static final String SQL_FILE =
      "a .sql file is not a source, and no source here includes this one; write 'sql: {include: %s}' in <name>.yaml";

  /** Every function has this key, in YAML and in JSON, and few other tools' files do. */
  private static final Pattern DEFINITIONS = Pattern.compile("definitions[\"']?\\s*:");

  private final List<SourceFile> sources = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();
  private final List<Path> sqlFiles = new ArrayList<>();
  private final boolean wholeLibrary;
  private final Consumer<Problem> warnings;
  private boolean foundOtherFiles;
  private boolean readEverySource = true;
  private int sharedSetups;

  private Sources(boolean wholeLibrary, Consumer<Problem> warnings) {
    this.wholeLibrary = wholeLibrary;
    this.warnings = warnings;
  }

  /** Reads a library, and passes over its warnings. */
  public static List<SourceFile> read(Path folder) throws IOException {
    return read(folder, warning -> {});
  }

  /**
   * Reads a library: a folder that holds {@code <namespace>/<name>.yaml} or {@code .json}.
   *
   * @param warnings takes what is probably a mistake, but does not stop the reading
   */
  public static List<SourceFile> read(Path folder, Consumer<Problem> warnings) throws IOException {
    Sources reader = readLibrary(folder, warnings);
    reader.checkTranslations();
    return reader.result();
  }

  /** As {@link #read}, for bringing translations up to date, so that a stale one is no problem. */
  public static List<SourceFile> readWithStale(Path folder, Consumer<Problem> warnings)
      throws IOException {
    return readLibrary(folder, warnings).result();
  }

  private static Sources readLibrary(Path folder, Consumer<Problem> warnings) throws IOException {
    Sources reader = new Sources(true, warnings);
    if (Files.isDirectory(folder)) {
      reader.readFolder(folder);
      reader.warnOfStraySql();
    } else if (Files.exists(folder)) {
      reader.report(folder, "not a folder; give the one that holds <namespace>/<name>.yaml");
    } else {
      reader.report(folder, "no such folder");
    }
    return reader;
  }

  /** Checks files and folders, which may be any part of a library. Returns how many files. */
  public static int validate(List<Path> paths, Consumer<Problem> warnings) throws IOException {
    Sources reader = new Sources(false, warnings);
    List<Path> givenSql = new ArrayList<>();
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        reader.readFolder(path);
      } else if (!Files.exists(path)) {
        reader.report(path, "no such file or folder");
      } else if (SourcePaths.isSql(path)) {
        givenSql.add(path);
      } else if (!SourcePaths.isSource(path)) {
        reader.report(path, "not a " + KINDS + " file");
      } else if (YamlSetup.isShared(path)) {
        reader.checkSharedSetup(path);
      } else {
        reader.readFile(SourcePaths.identifier(path.getFileName()), path);
      }
    }
    reader.warnOfStraySql();
    reader
        .notIncluded(givenSql)
        .forEach(file -> reader.report(file, SQL_FILE.formatted(file.getFileName())));
    for (SourceFile source : reader.sources) {
      WritingRules.breaches(source.metadata())
          .forEach(breach -> reader.warn(source.file(), breach + ", so publish would refuse it"));
    }
    reader.checkTranslations();
    return reader.result().size() + reader.sharedSetups;
  }

  /** The files of a library that {@link #read} would look at now. */
  public static List<Path> files(Path folder) throws IOException {
    return SourcePaths.find(folder).stream()
        .filter(file -> SourcePaths.isSource(file) || SourcePaths.isSql(file))
        .toList();
  }

  private void readFolder(Path folder) throws IOException {
    List<Path> all = SourcePaths.find(folder);
    all.stream().filter(SourcePaths::isSql).forEach(sqlFiles::add);
    List<Path> files = new ArrayList<>(all.stream().filter(SourcePaths::isSource).toList());
    List<Path> shared = files.stream().filter(YamlSetup::isShared).toList();
    files.removeAll(shared);
    for (Path file : shared) {
      checkSharedSetup(file);
    }
    if (files.isEmpty() && (wholeLibrary || shared.isEmpty())) {
      report(folder, "holds no function sources (" + KINDS + ")");
    }
    Map<FunctionIdentifier, Path> seen = new HashMap<>();
    NameConflicts conflicts = new NameConflicts();
    for (Path file : files) {
      int problemsBefore = problems.size();
      FunctionIdentifier identifier = SourcePaths.identifier(folder.relativize(file));
      checkName(identifier, file);
      Path other = seen.putIfAbsent(identifier, file);
      if (other != null) {
        report(file, "function " + identifier + " is also defined in " + other);
      }
      conflicts.add(identifier).ifPresent(conflict -> report(file, conflict));
      readFile(identifier, file);
      foundOtherFiles |=
          problems.size() > problemsBefore
              && Files.isRegularFile(file)
              && !mentionsDefinitions(file);
    }
  }

  private void warnOfStraySql() throws IOException {
    for (Path file : notIncluded(sqlFiles)) {
      warn(file, SQL_FILE.formatted(file.getFileName()) + ", or list it in " + IgnoreFiles.NAME);
    }
  }

  /** Those of some files that hold no body. A source that could not be read may include any. */
  private List<Path> notIncluded(List<Path> files) throws IOException {
    if (files.isEmpty() || !readEverySource) {
      return List.of();
    }
    Set<Path> included = new HashSet<>();
    for (SourceFile source : sources) {
      for (OverloadNotes notes : source.notes().values()) {
        for (SqlOrigin origin : notes.origins().values()) {
          included.add(origin.file().toRealPath());
        }
      }
    }
    List<Path> others = new ArrayList<>();
    for (Path file : files) {
      if (!Files.exists(file) || !included.contains(file.toRealPath())) {
        others.add(file);
      }
    }
    return others;
  }

  private void checkTranslations() {
    for (SourceFile source : sources) {
      for (Definition overload : source.writtenOverloads()) {
        source
            .translationState(overload)
            .ifPresent(state -> checkTranslation(source, overload, state));
      }
    }
  }

  private void checkTranslation(
      SourceFile source, Definition overload, TranslationMark.State state) {
    OverloadNotes notes = source.notesOn(overload);
    Dialect original = notes.translatedFrom().orElseThrow().source();
    String changed =
        "the %s body of (%s), or its signature, has changed since the %s body was translated from it"
            .formatted(original, overload.definitionId(), original.other());
    if (state == TranslationMark.State.STALE) {
      problems.add(
          new Problem(source.file(), notes.line(), changed + "; run iceberg-udf translate"));
    } else if (state == TranslationMark.State.BOTH_EDITED) {
      String advice =
          ", and that was edited too; if the two agree, delete '" + TranslationMark.KEY + "'";
      warnings.accept(new Problem(source.file(), notes.line(), changed + advice));
    }
  }

  private void checkSharedSetup(Path file) throws IOException {
    sharedSetups++;
    try {
      YamlSetup.checkShared(file);
    } catch (InvalidSourcesException e) {
      problems.addAll(e.problems());
    }
  }

  private static boolean mentionsDefinitions(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return DEFINITIONS
          .matcher(new String(in.readNBytes(FunctionMetadataParser.MAX_BYTES), UTF_8))
          .find();
    } catch (IOException e) {
      return false;
    }
  }

  private void checkName(FunctionIdentifier identifier, Path file) {
    String name = identifier.toString();
    if (wholeLibrary && identifier.namespace().isEmpty()) {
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
      SourceFile source =
          SourceFile.isJson(file)
              ? new SourceFile(identifier, file, readJson(file), List.of(), List.of())
              : YamlSource.read(identifier, file, warnings);
      checkArgument(
          source.metadata().definitions().stream()
              .allMatch(each -> each.parameters().size() <= MAX_PARAMETERS),
          "an overload may have at most %s parameters",
          MAX_PARAMETERS);
      BodyHints.of(source.metadata()).forEach(hint -> warn(file, hint));
      sources.add(source);
    } catch (InvalidSourcesException e) {
      readEverySource = false;
      problems.addAll(e.problems());
    } catch (InvalidMetadataException | IllegalArgumentException | IOException e) {
      report(file, String.valueOf(e.getMessage()));
    }
  }

  private static FunctionMetadata readJson(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      // One byte too many is enough for the parser to refuse it.
      FunctionMetadata metadata =
          FunctionMetadataParser.fromJson(in.readNBytes(FunctionMetadataParser.MAX_BYTES + 1));
      checkArgument(metadata.definitions().size() <= MAX_OVERLOADS, TOO_MANY_OVERLOADS);
      return metadata;
    }
  }

  private void report(Path path, String message) {
    problems.add(new Problem(path, message));
  }

  private void warn(Path path, String message) {
    warnings.accept(new Problem(path, message));
  }

  private List<SourceFile> result() {
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(
          problems,
          foundOtherFiles
              ? "To pass over files that are not functions, list them in %s, as in .gitignore."
                  .formatted(IgnoreFiles.NAME)
              : "");
    }
    return List.copyOf(sources);
  }
}
