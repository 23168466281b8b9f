package dev.icebergudf.cli.source;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.sql.Dialect;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One valid source file.
 *
 * @param metadata the function as it would be if this were its first publication
 * @param setup statements that make the tables that the tests need, to be run in order
 * @param notes by definition ID
 */
public record SourceFile(
    FunctionIdentifier identifier,
    Path file,
    FunctionMetadata metadata,
    List<SetupStatement> setup,
    List<FunctionTest> tests,
    Map<String, OverloadNotes> notes) {
  /** A source that says nothing of its overloads but their metadata. */
  public SourceFile(
      FunctionIdentifier identifier,
      Path file,
      FunctionMetadata metadata,
      List<SetupStatement> setup,
      List<FunctionTest> tests) {
    this(identifier, file, metadata, setup, tests, Map.of());
  }

  public OverloadNotes notesOn(Definition overload) {
    return notes.getOrDefault(overload.definitionId(), OverloadNotes.NONE);
  }

  /** The overload of each definition, in the file's order, without those that defaults make. */
  public List<Definition> writtenOverloads() {
    return metadata.definitions().stream()
        .filter(each -> notesOn(each).omitted().isEmpty())
        .toList();
  }

  /** A written overload, and then those that its defaults make, each shorter than the last. */
  public List<Definition> withDefaults(Definition written) {
    List<Definition> all = metadata.definitions();
    Stream<Definition> shorter =
        all.stream()
            .dropWhile(each -> !each.definitionId().equals(written.definitionId()))
            .skip(1)
            .takeWhile(each -> !notesOn(each).omitted().isEmpty());
    return Stream.concat(Stream.of(written), shorter).toList();
  }

  /**
   * A problem at a character of a body, in whichever file holds that. For a body that is written
   * nowhere, as that of a default, it is at the definition.
   *
   * @param offset as {@link String#substring} counts
   */
  public Problem problemInBody(
      Definition overload, Dialect dialect, int offset, String message, List<String> details) {
    SqlOrigin origin = notesOn(overload).origins().get(dialect.toString());
    if (origin == null) {
      return new Problem(file, notesOn(overload).line(), message, details);
    }
    SqlOrigin.Line line = origin.lineAt(dialect.bodyOf(overload).orElseThrow(), offset);
    return new Problem(line.file(), line.number(), message, details);
  }

  /** How the bodies of a written overload stand to its mark, if it has one. */
  public Optional<TranslationMark.State> translationState(Definition overload) {
    return notesOn(overload)
        .translatedFrom()
        .map(mark -> mark.stateOf(overload, metadata.properties()));
  }

  /** The tests that call an overload. */
  public List<FunctionTest> testsOf(Definition overload) {
    return tests.stream()
        .filter(test -> test.definitionId().equals(overload.definitionId()))
        .toList();
  }

  /** Whether the file is the spec's JSON, which has a UUID and a history of its own. */
  public boolean isJson() {
    return isJson(file);
  }

  public static boolean isJson(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }
}
