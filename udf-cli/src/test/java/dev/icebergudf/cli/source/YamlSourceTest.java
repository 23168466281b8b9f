package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.scalar;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.metadata.OnNullInput;
import dev.icebergudf.types.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlSourceTest {
  private static final String EVERY_KEY =
      """
      doc: Größe in €
      secure: true
      location: s3://bucket/sizes
      properties: {owner: finance, tier: 1.10}
      setup:
        - CREATE TABLE t (n int)
        - {trino: SELECT 1, spark: SELECT 2}
      definitions:
        - parameters:
            - {name: net, type: "decimal(9, 2)", doc: Before tax}
          returns: list<int>
          return-nullable: false
          specific-name: size_of_net
          doc: The scalar
          deterministic: true
          on-null-input: return-null
          sql: |
            net -- é

              * 2
          tests:
            - {name: ten, args: [10.00], expect: {trino: "ARRAY[1]", spark: array(1)}}
        - returns-table:
            - {name: n, type: int}
            - {name: label, type: string}
          sql: {trino: SELECT 1, ansi: VALUES 1}
          tests:
            - expect: [[1, "'a'"], [null, NULL]]
      """;

  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @Test
  void readsEveryField() throws IOException {
    FunctionMetadata metadata = read(EVERY_KEY).metadata();

    assertThat(metadata.doc()).contains("Größe in €");
    assertThat(metadata.secure()).isTrue();
    assertThat(metadata.location()).contains("s3://bucket/sizes");
    assertThat(metadata.properties()).isEqualTo(Map.of("owner", "finance", "tier", "1.10"));
    Definition scalar = metadata.definitions().get(0);
    assertThat(scalar.definitionId()).isEqualTo("decimal(9,2)");
    assertThat(scalar.parameters().get(0).doc()).contains("Before tax");
    assertThat(scalar.returnType()).isEqualTo(Type.parse("list<int>"));
    assertThat(scalar.returnNullable()).isFalse();
    assertThat(scalar.specificName()).contains("size_of_net");
    assertThat(scalar.doc()).contains("The scalar");
    assertThat(scalar.currentVersion().deterministic()).isTrue();
    assertThat(scalar.currentVersion().onNullInput()).isEqualTo(OnNullInput.RETURN_NULL);
    assertThat(scalar.currentVersion().dialects()).containsExactly("trino", "spark");
    assertThat(Workspace.body(metadata)).isEqualTo("net -- é\n\n  * 2");
    Definition table = metadata.definitions().get(1);
    assertThat(table.functionType()).isEqualTo(FunctionType.UDTF);
    assertThat(table.returnType()).isEqualTo(Type.parse("struct<n:int,label:string>"));
    assertThat(table.currentVersion().dialects()).containsExactly("trino", "ansi");
    assertThat(table.currentVersion().deterministic()).isFalse();
  }

  @Test
  void readsTestsAndSetupWithTheirLines() throws IOException {
    SourceFile source = read(EVERY_KEY);

    assertThat(source.setup())
        .extracting(SetupStatement::sql)
        .containsExactly(
            sql("CREATE TABLE t (n int)", 6),
            new SourceSql.PerDialect(Map.of("trino", "SELECT 1", "spark", "SELECT 2"), 7));
    assertThat(source.tests())
        .containsExactly(
            new FunctionTest(
                Optional.of("ten"),
                22,
                "decimal(9,2)",
                List.of(sql("10.00", 22)),
                new FunctionTest.Value(
                    new SourceSql.PerDialect(Map.of("trino", "ARRAY[1]", "spark", "array(1)"), 22)),
                Tolerance.NONE,
                Optional.empty()),
            new FunctionTest(
                Optional.empty(),
                28,
                "",
                List.of(),
                new FunctionTest.Rows(
                    List.of(
                        List.of(sql("1", 28), sql("'a'", 28)),
                        List.of(sql("null", 28), sql("NULL", 28)))),
                Tolerance.NONE,
                Optional.empty()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"null", "TRUE", "no", "1.10", "007", "1e3", "0x1F", "2024-01-01", "x -- y"})
  void keepsSqlAsTyped(String sql) throws IOException {
    assertThat(Workspace.body(read(scalar(sql)).metadata())).isEqualTo(sql);
  }

  @Test
  void readsCharactersBeyondTheBasicPlaneAtAnyOffset() throws IOException {
    for (String padding : List.of("", "a")) {
      String sql = "x" + padding + "😀".repeat(2000);
      assertThat(Workspace.body(read(scalar(sql)).metadata())).isEqualTo(sql);
    }
  }

  @Test
  void sharesFieldsThroughAnchors() throws IOException {
    SourceFile source =
        read(
            """
            definitions:
              - &first {parameters: [{name: x, type: int}], returns: long, sql: x + 1}
              - <<: *first
                parameters: [{name: x, type: long}]
            """);

    assertThat(source.metadata().definitions())
        .extracting(Definition::definitionId)
        .containsExactly("int", "long");
  }

  @Test
  void aFileAsPeopleSaveItMakesNoNewVersion() throws IOException {
    Path file = workspace.write("n/f.yaml", EVERY_KEY);
    workspace.publish().succeeded();

    for (byte[] saved :
        List.of(
            EVERY_KEY.replace("\n", "\r\n").getBytes(UTF_8),
            EVERY_KEY.replace("\n", "\r").getBytes(UTF_8),
            EVERY_KEY.replace("\n", " \t \n").getBytes(UTF_8),
            EVERY_KEY.strip().getBytes(UTF_8),
            ("\uFEFF" + EVERY_KEY).getBytes(UTF_8),
            ("---\n" + EVERY_KEY + "\n\n").getBytes(UTF_8),
            EVERY_KEY.getBytes(UTF_16))) {
      Files.write(file, saved);
      assertThat(workspace.publish().succeeded()).contains("0 updated, 1 unchanged");
    }
    Files.move(file, file.resolveSibling("f.YML"));
    assertThat(workspace.publish().succeeded()).contains("0 updated, 1 unchanged");
  }

  @Test
  void refusesAnotherEncodingRatherThanGuess() throws IOException {
    Files.writeString(workspace.write("n/f.yaml", ""), scalar("é"), ISO_8859_1);

    assertThat(workspace.publish().failed()).contains("f.yaml: the file is not UTF-8 text");
  }

  private SourceFile read(String yaml) throws IOException {
    workspace.write("n/f.yaml", yaml);
    return Sources.read(workspace.sources()).get(0);
  }

  private static SourceSql sql(String text, int line) {
    return new SourceSql.Shared(text, line);
  }
}
