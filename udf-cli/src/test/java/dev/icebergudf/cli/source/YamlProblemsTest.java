package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.icebergudf.cli.source.reader.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class YamlProblemsTest {
  private static final String VALID = scalar("x");
  private static final String TABLE =
      "definitions:\n  - returns-table: [{name: a, type: int}]\n    sql: SELECT 1\n";

  @TempDir Path folder;

  static Stream<Arguments> oneMistake() {
    return Stream.of(
        arguments("# nothing\n", "1: the file is empty"),
        arguments("- a\n", "1: the file must be a mapping, not a list"),
        arguments("doc: x\n", "1: missing key 'definitions'"),
        arguments("definitions: []\n", "1: 'definitions' is empty"),
        arguments("definitions:\n  sql: x\n", "2: 'definitions' must be a list, not a mapping"),
        arguments("definitions:\n\t- sql: x\n", "2: invalid YAML"),
        arguments(VALID + "---\n" + VALID, "5: invalid YAML"),
        arguments(VALID + "doc: \u0001\n", "5: YAML does not allow the character U+0001"),
        arguments(VALID + "doc: " + "[".repeat(10_000), "0: invalid YAML: Nesting Depth"),
        arguments(VALID + "#".repeat(3 << 20), "0: a YAML source may be at most 2 MiB"),
        arguments(VALID + "properties: &p {a: *p}\n", "5: an alias refers to the mapping"),
        arguments("definitions:\n  - &a {<<: *a, sql: x}\n", "2: an alias refers to the mapping"),
        arguments(VALID + "    sql: y\n", "5: duplicate key 'sql'"),
        arguments(VALID + "secure: maybe\n", "5: 'secure' must be true or false, not 'maybe'"),
        arguments(VALID + "colour: red\n", "5: unknown key 'colour'; the keys here are definit"),
        arguments(VALID + "    on-null-input: skip\n", "5: 'on-null-input' must be call or"),
        arguments(
            VALID + "    on_null_input: call\n",
            "5: unknown key 'on_null_input'; did you mean 'on-null-input'?"),
        arguments(VALID.replace("returns", "retruns"), "3: unknown key 'retruns'; did you mean"),
        arguments(
            VALID.replace("returns", "return-type"),
            "3: unknown key 'return-type'; did you mean 'returns'?"),
        arguments(VALID.replace("    returns: int\n", ""), "2: missing key 'returns'"),
        arguments(VALID.replace("returns: int", "returns: text"), "3: 'returns': \"text\" is not"),
        arguments(
            VALID.replace("int}", "int, doc: Price, in euros}"),
            "2: unknown key 'in euros'; between { and }, put quotes"),
        arguments(
            VALID.replace("int}", "int}, {name: X, type: int}"), "2: duplicate parameter 'X'"),
        arguments(
            VALID + "  - {parameters: [{name: y, type: INT}], returns: long, sql: y}\n",
            "5: duplicate signature (int); the first is on line 2"),
        arguments(
            VALID + "    specific-name: s\n  - {returns: int, sql: 1, specific-name: s}\n",
            "6: duplicate specific-name 's'; the first is on line 5"),
        arguments(TABLE + "    returns: int\n", "2: give 'returns' or 'returns-table', not both"),
        arguments(TABLE.replace("int}", "int}, {name: A, type: int}"), "2: duplicate column 'A'"),
        arguments(scalar(""), "4: 'sql' is empty"),
        arguments(scalar("{}"), "4: 'sql' has no dialect"),
        arguments(scalar("{trino: x, Trino: x}"), "4: duplicate dialect 'Trino'"),
        arguments(scalar("{trnio: x}"), "4: unknown dialect 'trnio'; did you mean 'trino'?"),
        arguments(scalar("'a' || x"), "4: invalid YAML"),
        arguments(scalar("! x"), "4: 'sql' starts with !"),
        arguments(scalar("!a AND b"), "4: 'sql' starts with !"),
        arguments(scalar(">\n      x -- one more\n      + 1"), "4: YAML joins the lines of 'sql'"),
        arguments(
            VALID + "    tests: [{args: [f(1, 2)], expect: 1}]\n",
            "5: 'args' needs one value for each parameter: 1, not 2; put quotes"),
        arguments(VALID + "    tests: [{args: [1]}]\n", "5: missing key 'expect'"),
        arguments(TABLE + "    tests: [{expect: 1}]\n", "4: 'expect' must be a list, not text"),
        arguments(
            TABLE + "    tests: [{expect: [[]]}]\n",
            "4: the row needs one value for each column: 1, not 0"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void oneMistake(String yaml, String expected) throws IOException {
    assertThat(problems(yaml)).singleElement().asString().startsWith(expected);
  }

  @Test
  void findsEveryMistakeInOneRun() throws IOException {
    assertThat(
            problems(
                """
                dco: Price
                definitions:
                  - parameters:
                      - {name: x}
                    returns: int
                    deterministic: sometimes
                    tests:
                      - {args: [1], expected: 2}
                  - returns: int
                    sql: [1]
                """))
        .containsExactly(
            "1: unknown key 'dco'; did you mean 'doc'?",
            "3: missing key 'sql'",
            "4: missing key 'type'",
            "6: 'deterministic' must be true or false, not 'sometimes'",
            "8: unknown key 'expected'; did you mean 'expect'?",
            "10: 'sql' must be text, not a list");
  }

  @Test
  void pointsOutANoBreakSpace() throws IOException {
    assertThat(problems("doc:\u00A0x\n" + VALID).get(0)).contains("Line 1 has a no-break space");
    assertThat(problems(VALID + "\u00A0doc: x\n").get(0)).contains("holds a no-break space");
  }

  private List<String> problems(String yaml) throws IOException {
    Path file = Files.writeString(folder.resolve("f.yaml"), yaml);
    return catchThrowableOfType(
            InvalidSourcesException.class, () -> Sources.validate(List.of(file), warning -> {}))
        .problems()
        .stream()
        .map(problem -> problem.line() + ": " + problem.message())
        .toList();
  }
}
