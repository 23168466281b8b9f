package dev.icebergudf.cli.publish;

import static dev.icebergudf.cli.Workspace.run;
import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.metadata.FunctionMetadataParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrictWritingTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void storesTypesAsTheSpecSpellsThem() throws IOException {
    String written =
        Workspace.foreignMetadata()
            .replace(
                "\"return-type\": \"long\"",
                """
                "return-type": {"type": "struct", "fields": [{"id": 1, "name": "a, b", "type":
                  {"type": "map", "key": "STRING", "value": {"type": "list", "element": "long"}}}]}""")
            .replace("\"long\"", "\"decimal(9, 2)\"")
            .replace("cents * 3", "CAST(cents AS decimal(9,  2))");
    workspace.write("n/f.json", written);
    workspace.publish().succeeded();

    String canonical = written.replace("decimal(9, 2)", "decimal(9,2)").replace("STRING", "string");
    assertThat(workspace.current("n.f")).isEqualTo(FunctionMetadataParser.fromJson(canonical));
    assertThat(workspace.publish().succeeded()).contains("1 unchanged");
    workspace.onStore("rollback", "n.f").succeeded();
    assertThat(workspace.body("n.f")).isEqualTo("cents * 2");
  }

  @Test
  void mendsWhatAnEarlierReleaseStoredAtItsNextChange() throws IOException {
    String source = scalar("x").replace("type: int", "type: 'decimal(9,2)'");
    workspace.write("n/f.yaml", source);
    workspace.publish().succeeded();
    Path stored = workspace.currentFile("n.f");
    Files.writeString(stored, Files.readString(stored).replace("9,2", "9, 2"));

    workspace.write("n/f.yaml", source.replace("sql: x", "sql: x + 1"));
    assertThat(workspace.publish().succeeded()).contains("version 1 -> 2");
    assertThat(workspace.currentFile("n.f")).content().contains("9,2").doesNotContain("9, 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          "definitions": [        ~ "definitions": [], "x": [       ~ $.definitions: a function needs
          "representations": [{   ~ "representations": [], "x": [{  ~ versions[0]: a version needs
          "version-id": 1,        ~ "version-id": -1,               ~ versions[0]: a version-id cannot
          "version-id": 1}        ~ "version-id": -1}               ~ log[0]: a version-id cannot
          "return-type": "long"   ~ "return-type": {"type": "struct", "fields": []} ~ needs a column
          """)
  void refusesWhatOtherReadersWould(String text, String replacement, String problem)
      throws IOException {
    String json = Workspace.foreignMetadata().replace(text, replacement);
    workspace.write(
        "n/f.json", json.contains("struct") ? json.replace("\"udf\"", "\"udtf\"") : json);

    assertThat(workspace.publish().failed()).contains("f.json: $.", problem);
    Workspace.Result validated = run("validate", workspace.sources());
    validated.succeeded();
    assertThat(validated.err()).contains(problem, "publish would refuse it");
  }
}
