package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.run;
import static dev.icebergudf.cli.Workspace.scalar;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A body in a {@code .sql} file. */
class BodyFileTest {
  private static final String BODY = "-- Café: #1\nx\n  + length('a;')";

  private Workspace workspace;
  private Path source;
  private Path sql;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    source = workspace.write("n/f.yaml", scalar("{include: f.sql}"));
    sql = workspace.write("n/f.sql", BODY);
  }

  static Stream<byte[]> waysToSave() {
    return Stream.of(
        BODY.getBytes(UTF_8),
        (BODY + ";\n").getBytes(UTF_8),
        ("\n\n" + BODY + "\n ; \n\n").getBytes(UTF_8),
        ("\uFEFF" + BODY + ";\n").replace("\n", " \t\r\n").getBytes(UTF_8),
        BODY.replace("\n", "\r").getBytes(UTF_8),
        BODY.getBytes(UTF_16));
  }

  @ParameterizedTest
  @MethodSource("waysToSave")
  void publishesWhatTheSameBodyInYamlDoes(byte[] content) throws IOException {
    Files.writeString(source, scalar("|\n" + BODY.indent(6)));
    workspace.publish().succeeded();

    Files.writeString(source, scalar("{include: f.sql}"));
    Files.write(sql, content);

    assertThat(workspace.publish("--strict").succeeded()).contains("0 updated, 1 unchanged");
    assertThat(workspace.body("n.f")).isEqualTo(BODY);
  }

  @Test
  void eachDialectMayHaveAFileAnywhereOrAText() throws IOException {
    Files.writeString(workspace.root().resolve("outside.SQL"), "x + 1");
    Files.writeString(
        source,
        scalar("{Trino: {include: ../../outside.SQL}, spark: {include: f.sql}, duckdb: x}"));

    Definition overload = Sources.read(workspace.sources()).get(0).metadata().definitions().get(0);

    assertThat(Dialect.TRINO.bodyOf(overload)).hasValue("x + 1");
    assertThat(Dialect.SPARK.bodyOf(overload)).hasValue(BODY);
    assertThat(overload.currentVersion().dialects()).hasSize(3);
  }

  @Test
  void aProblemInTheBodyIsOnTheLineOfItsFile() throws IOException {
    Files.writeString(sql, "\uFEFF\r\n\r\n" + BODY.replace("\n", "\r\n"));
    SourceFile read = Sources.read(workspace.sources()).get(0);

    assertThat(
            read.problemInBody(
                read.writtenOverloads().get(0),
                Dialect.TRINO,
                BODY.indexOf("length"),
                "no",
                List.of()))
        .isEqualTo(new Problem(sql, 5, "no"));
  }

  @Test
  void onlyAFileThatNoSourceIncludesIsAStray() throws IOException {
    assertThat(run("validate", "--strict", sql, source).succeeded())
        .isEqualTo("1 file is valid.\n");
    assertThat(Sources.files(workspace.sources())).contains(sql);

    workspace.write("n/g.sql", "1");
    assertThat(run("validate", "--strict", workspace.sources()).failed())
        .contains("g.sql: a .sql file is not a source", "sql: {include: g.sql}")
        .doesNotContain("f.sql");

    Files.writeString(source, "colour: red\n" + scalar("{include: f.sql}"));
    assertThat(run("validate", workspace.sources()).failed()).doesNotContain("f.sql");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {include: none.sql}           | none.sql: no such file
          {include: .}                  | 'include' takes the path of a .sql file
          {include: /}                  | 'include' takes the path of a .sql file
          {include: /f.sql}             | 'include' takes the path of a .sql file
          {include: f.yaml}             | 'include' takes the path of a .sql file
          {include: }                   | 'include' is empty
          {include: [f.sql]}            | 'include' must be text, not a list
          {include: f.sql, trino: x}    | unknown key 'trino'
          {trino: {includ: f.sql}}      | 'trino' must be text, not a mapping
          """)
  void aWrongPathIsReportedWhereItIsGiven(String value, String message) throws IOException {
    Files.writeString(source, scalar(value));

    assertThat(run("validate", source).failed()).contains("f.yaml:4: ", message);
  }

  @Test
  void aFileThatIsNoTextOrIsEmptyIsRefused() throws IOException {
    assertRefused(BODY.getBytes(ISO_8859_1), "f.sql: the file is not UTF-8 text");
    assertRefused("x".getBytes(UTF_16LE), "f.sql:1: a source may not hold the character U+0000");
    assertRefused(" ;\n".getBytes(UTF_8), "f.sql: it is empty");
  }

  @Test
  void aFileAndAllTheFilesOfASourceHaveLimits() throws IOException {
    assertRefused(new byte[3 << 20], "f.sql: a .sql file may be at most 2 MiB");

    StringBuilder many = new StringBuilder("definitions:\n");
    for (int i = 1; i <= 900; i++) {
      many.append(
          "- {parameters: [{name: x, type: 'fixed[%s]'}], returns: int, sql: {include: f.sql}}\n"
              .formatted(i));
    }
    Files.writeString(source, many);
    assertRefused(
        "1".repeat(2 << 20).getBytes(UTF_8),
        "f.yaml:5: with the files that it includes, the file has more than the limit of 8,000,000");
  }

  private void assertRefused(byte[] content, String message) throws IOException {
    Files.write(sql, content);
    assertThatThrownBy(() -> Sources.read(workspace.sources())).hasMessageContaining(message);
  }
}
