package dev.icebergudf.cli.source;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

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
