package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.FunctionMetadata;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys {@code owner}, {@code tags} and {@code deprecated}. */
class LabelsTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void labelsAreStoredAmongTheProperties() throws IOException {
    FunctionMetadata metadata =
        read("owner: finance\ntags: [tax, EU law, tax]\ndeprecated: Use n.g.\nproperties: {a: b}");

    assertThat(metadata.properties())
        .isEqualTo(
            Map.of("owner", "finance", "tags", "tax,EU law", "deprecated", "Use n.g.", "a", "b"));
    assertThat(FunctionLabels.of(metadata))
        .isEqualTo(
            new FunctionLabels(
                Optional.of("finance"), List.of("tax", "EU law"), true, Optional.of("Use n.g.")));
  }

  @Test
  void labelsThatSayNothingAreNotStored() throws IOException {
    assertThat(read("owner:\ntags: []\ndeprecated: false").properties()).isEmpty();
  }

  @Test
  void theSameNamesUnderPropertiesAreStoredAsWrittenAndCount() throws IOException {
    FunctionMetadata metadata = read("properties: {owner: ' ', tags: 'a, b,,a', deprecated: No}");

    assertThat(metadata.properties())
        .isEqualTo(Map.of("owner", " ", "tags", "a, b,,a", "deprecated", "No"));
    assertThat(FunctionLabels.of(metadata))
        .isEqualTo(
            new FunctionLabels(Optional.empty(), List.of("a", "b"), false, Optional.empty()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          deprecated: true               | n.f is deprecated
          properties: {deprecated: YES}  | n.f is deprecated
          deprecated: use n.g            | n.f is deprecated: use n.g
          deprecated: off                |
          """)
  void aDeprecatedFunctionHasAWarning(String keys, String warning) throws IOException {
    assertThat(FunctionLabels.of(read(keys)).warning(FunctionIdentifier.parse("n.f")))
        .isEqualTo(Optional.ofNullable(warning));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          owner: [a]                           | 'owner' must be text, not a list
          tags: a                              | 'tags' must be a list, not text
          tags: ["a,b"]                        | a tag cannot hold a comma
          deprecated: " "                      | 'deprecated' is empty
          owner: a\\nproperties: {owner: b}    | 'owner' is also set under 'properties'
          """,
      quoteCharacter = '`')
  void mistakesAreReportedWithTheirLine(String keys, String message) {
    assertThatThrownBy(() -> read(keys.translateEscapes()))
        .hasMessageContaining("f.yaml:1: " + message);
  }

  private FunctionMetadata read(String keys) throws IOException {
    workspace.write("n/f.yaml", keys + "\n" + scalar("x"));
    return Sources.read(workspace.sources()).get(0).metadata();
  }
}
