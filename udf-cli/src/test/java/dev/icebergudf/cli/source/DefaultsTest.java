package dev.icebergudf.cli.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.Definition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultsTest {
  private static final String PAD =
      """
      definitions:
        - parameters:
            - {name: s, type: varchar}
            - {name: width, type: bigint, default: 8}
            - {name: fill, type: string, default: {trino: "'0' -- zero", spark: null}}
          returns: string
          specific-name: pad
          doc: Pads
          on-null-input: return-null
          sql: lpad(s, width, fill)
          tests:
            - {args: ["'a'"], expect: x}
            - {args: ["'a'", 2, "'b'"], expect: x}
      """;

  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void eachDefaultIsAnOverloadThatCallsTheNext() throws IOException {
    workspace.write("fin/eu/pad.yaml", PAD);
    workspace.publish().succeeded();
    List<Definition> overloads = workspace.current("fin.eu.pad").definitions();

    assertThat(overloads)
        .map(Definition::definitionId)
        .containsExactly("string,long,string", "string,long", "string");
    assertThat(overloads)
        .map(each -> body(each, "trino"))
        .containsExactly(
            "lpad(s, width, fill)",
            "\"fin.eu\".\"pad\"(\"s\", \"width\", CAST(('0' -- zero\n) AS varchar))",
            "\"fin.eu\".\"pad\"(\"s\", CAST((8) AS bigint))");
    assertThat(body(overloads.get(1), "spark"))
        .isEqualTo("`fin`.`eu`.`pad`(`s`, `width`, CAST((null) AS string))");
    assertThat(overloads)
        .map(
            each ->
                each.specificName().orElse("")
                    + each.doc().orElse("")
                    + each.currentVersion().onNullInput())
        .containsExactly("padPadsreturn-null", "Padsreturn-null", "Padsreturn-null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          date        | '2025-12'         | is not a valid date; it must look like '2025-12-30'
          uuid        | '1-1-1-1-1'       | is not a valid uuid
          string      | 1e0               | cannot be cast to string alike in every engine
          string      | current_timestamp | cannot be cast to string
          timestamptz | 0                 | cannot be cast to timestamptz
          """)
  void refusesADefaultThatWouldBeRefusedAsAResult(String type, String value, String problem)
      throws IOException {
    workspace.write(
        "n/f.yaml",
        """
        definitions:
          - {parameters: [{name: v, type: %s, default: "%s"}], returns: int, sql: 1}
        """
            .formatted(type, value));

    assertThat(workspace.publish().failed()).contains("2: 'default' " + problem);
  }

  @Test
  void aTestGoesToTheOverloadWithAsManyParameters() throws IOException {
    workspace.write("n/pad.yaml", PAD);
    assertThat(Sources.read(workspace.sources()).get(0).tests())
        .map(FunctionTest::definitionId)
        .containsExactly("string", "string,long,string");
  }

  @Test
  void aTableFunctionSelectsFromTheNext() throws IOException {
    workspace.write(
        "n/a\"b`.yaml",
        """
        definitions:
          - parameters: [{name: n, type: int, default: 3}]
            returns-table: [{name: a, type: int}]
            sql: SELECT n
        """);
    Definition shorter = Sources.read(workspace.sources()).get(0).metadata().definitions().get(1);
    assertThat(body(shorter, "trino"))
        .isEqualTo("SELECT * FROM TABLE(\"n\".\"a\"\"b`\"(CAST((3) AS int)))");
    assertThat(body(shorter, "spark")).isEqualTo("SELECT * FROM `n`.`a\"b```(CAST((3) AS int))");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          , default: {trino | , doc: x}  # {trino | 5: 'fill' follows a parameter with a default
          , spark: null     |                     | 5: 'default' has no spark text
          default: 8        | 'default: '         | 4: 'default' is empty
          sql: lpad         | sql: {ansi: s}  # x | only for trino and spark; for ansi, write
          args: ["'a'"]     | args: []            | for each parameter: 1 to 3, not 0
          """)
  void refusesAMistake(String text, String replacement, String problem) throws IOException {
    workspace.write("n/pad.yaml", PAD.replace(text, replacement == null ? "" : replacement));
    assertThat(workspace.publish().failed()).contains(problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {name: t, type: string}                       | duplicate signature (string)
          {name: t, type: uuid}, {name: n, type: long}  | cannot tell (string,long) from (uuid,long)
          """)
  void refusesAnotherOverloadInItsWay(String parameters, String problem) throws IOException {
    workspace.write(
        "n/pad.yaml", PAD + "  - {parameters: [" + parameters + "], returns: int, sql: 1}\n");
    assertThat(workspace.publish().failed()).contains(problem);
  }

  private static String body(Definition definition, String dialect) {
    return definition.currentVersion().sqlFor(dialect).orElseThrow().sql();
  }
}
