package dev.icebergudf.cli.source.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.TranslationMark.State;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditableSourceTest {
  private static final String BLOCK =
      """
      # Doubles a number.
      definitions:
        - parameters: [{name: x, type: int}]   # Any number.
          returns: int
          sql:
            spark: x * 2  # Not 𝔵 + 𝔵.

          # It is pure.
          deterministic: true
      """;
  private static final String BLOCK_EDITED =
      BLOCK.replace("𝔵.\n", "𝔵.\n      trino: x + x\n    translated-from: spark MARK\n");

  private Workspace workspace;
  private Path file;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    file = workspace.write("n/f.yaml", BLOCK);
  }

  @Test
  void addsTheBodyAndItsMarkAndNothingElse() throws Exception {
    assertThat(translate(0, "x + x")).isEqualTo(BLOCK_EDITED);
    assertThat(state()).isEqualTo(State.CURRENT);
  }

  /** Users' files hold marks, so a later release must work out the same ones. */
  @Test
  void fingerprintsNeverChange() throws Exception {
    translate(0, "x + x");

    assertThat(file).content().contains("translated-from: spark f13fd99c3a bb1f72bba2");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true"})
  void keepsTheEncodingLineEndsAndBlanks(Charset charset, boolean byteOrderMark) throws Exception {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      String start = byteOrderMark ? "\uFEFF" : "";
      UnaryOperator<String> saved =
          text -> start + text.replace(".\n", ". \t\n").replace("\n", lineEnd);
      Files.writeString(file, saved.apply(BLOCK), charset);

      open().withTranslation(0, Dialect.SPARK, "x + x", Set.of()).save();

      assertThat(withoutFingerprints(Files.readString(file, charset)))
          .isEqualTo(saved.apply(BLOCK_EDITED));
    }
  }

  @Test
  void editsBetweenBracesAndAtTheEndOfAFileWithNoLastLineEnd() throws Exception {
    Files.writeString(
        file,
        """
        definitions:
        - {returns: int, sql: {spark: 1,}, doc: One}
        - parameters: [{name: x, type: int}]
          returns: int
          sql: {spark: x}""");

    translate(0, "coalesce(1,\n  2)", "nan-order");

    assertThat(translate(1, "x"))
        .isEqualTo(
            """
            definitions:
            - {returns: int, sql: {spark: 1, trino: "coalesce(1,\\n  2)",}, translated-from: spark MARK, accept: [nan-order], doc: One}
            - parameters: [{name: x, type: int}]
              returns: int
              sql: {spark: x, trino: x}
              translated-from: spark MARK""");
  }

  @Test
  void aRefreshKeepsTheCommentsAndExtendsWhatIsAccepted() throws Exception {
    String source =
        """
        definitions:
          - returns: int
            accept:
              - nan-order # Seen.
            sql:
              trino: %s
              spark: |
                1

            translated-from: spark %s  # Keep.
        """;
    Files.writeString(file, source.formatted("2 # Mine.", "0000000000 0000000000"));
    String extended = source.replace("Seen.\n", "Seen.\n      - unicode-case\n");

    assertThat(translate(0, "3\n+ 4", "unicode-case", "nan-order"))
        .isEqualTo(extended.formatted("| # Mine.\n        3\n        + 4", "MARK"));
    assertThat(translate(0, "5")).isEqualTo(extended.formatted("5 # Mine.", "MARK"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"accept:", "accept: []", "accept: [nan-order]", "accept: ~ # None."})
  void acceptsInAListOfAnyForm(String accept) throws Exception {
    Files.writeString(file, BLOCK + "    " + accept + "\n");

    assertThat(translate(0, "x", "nan-order", "unicode-case"))
        .containsPattern("    accept: \\[nan-order, unicode-case]( # None.)?\n$");
  }

  @Test
  void anySqlIsReadBackAsItWasGiven() throws Exception {
    List<String> pieces =
        List.of(
            "x", "'", "\"", ": ", " #", ",", "[", "}", "\n", " \n", "\n\n", "\n  ", "\t", "\\",
            "\r", "--", "- ", "*", "&", "!", "|", "?", "é", "😀", "\u00a0", "\u0085", "\u2028",
            "\u0001", "\n# ", "null");
    Random random = new Random(1);
    for (String original : List.of(BLOCK, Workspace.scalar("{spark: x}"))) {
      Files.writeString(file, original);
      EditableSource source = open();
      for (int round = 0; round < 400; round++) {
        String sql =
            random.ints(4, 0, pieces.size()).mapToObj(pieces::get).collect(joining()).strip() + "1";

        source = source.withTranslation(0, Dialect.SPARK, sql, Set.of());

        assertThat(Dialect.TRINO.bodyOf(source.source().writtenOverloads().get(0))).contains(sql);
      }
    }
  }

  @Test
  void definitionsThatShareATextOrKeysGetEachItsOwnTranslation() throws Exception {
    Files.writeString(
        file,
        """
        definitions:
          - &first
            parameters: [{name: x, type: int}, {name: y, type: int, default: 1}]
            returns: long
            sql:
              spark: &body x + y
          - <<: *first
            parameters: [{name: x, type: long}, {name: y, type: long}]
            sql:
              spark: *body
        """);

    translate(0, "x + y + 0", "nan-order");

    assertThat(translate(1, "x + y"))
        .endsWith("*body\n      trino: x + y\n    translated-from: spark MARK\n");
    SourceFile source = open().source();
    assertThat(source.writtenOverloads())
        .map(each -> source.notesOn(each).accepted())
        .containsExactly(Set.of("nan-order"), Set.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"sql: *sql", "<<: *first"})
  void definitionsThatShareTheirBodiesAreRefused(String sharing) throws Exception {
    Files.writeString(
        file,
        """
        definitions:
          - &first
            returns: int
            sql: &sql {spark: 1}
          - parameters: [{name: x, type: int}]
            returns: int
            %s
        """
            .formatted(sharing));

    for (int definition : List.of(0, 1)) {
      assertThatThrownBy(() -> translate(definition, "1"))
          .isInstanceOf(EditableSource.UnsafeEditException.class)
          .hasMessageContaining("share the text of the body");
    }
  }

  @Test
  void savesThroughALinkWithThePermissionsAndNeverOverAChange() throws Exception {
    Path target = Files.move(file, workspace.root().resolve("shared.yaml"));
    Files.createSymbolicLink(file, target);
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
    EditableSource late = open().withTranslation(0, Dialect.SPARK, "x", Set.of());

    translate(0, "x + x");

    assertThatThrownBy(late::save).hasMessageContaining("changed in the meantime");
    assertThat(file).isSymbolicLink().content().contains("trino: x + x");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
        .isEqualTo("rw-r-----");
    assertThat(workspace.root()).isDirectoryNotContaining("glob:**.pending");
  }

  @ParameterizedTest
  @CsvSource({
    "'|\n\n        1 +\n        hash(x)', 8",
    "'>-\n        1 +\n        hash(x)', 7",
    "'1 +\n        hash(x)', 6",
    "'\"1 +\\n hash(x)\"', 5"
  })
  void findsALineOfABodyInTheFile(String body, int lineInFile) throws Exception {
    Files.writeString(file, Workspace.scalar("\n      spark: " + body));

    SourceFile source = open().source();
    Definition overload = source.writtenOverloads().get(0);
    int offset = Dialect.SPARK.bodyOf(overload).orElseThrow().indexOf("hash");

    assertThat(source.problemInBody(overload, Dialect.SPARK, offset, "", List.of()).line())
        .isEqualTo(lineInFile);
  }

  @ParameterizedTest
  @CsvSource({
    "x * 2, x * 3",
    "type: int, type: long",
    "returns: int, returns: long",
    "deterministic: true, on-null-input: return-null",
    "definitions:, 'properties: {spark.sql.ansi.enabled: false}\ndefinitions:'"
  })
  void aTranslationWhoseOriginalHasChangedIsRefusedByEveryCommand(String old, String changed)
      throws Exception {
    translate(0, "x + x");
    workspace.publish().succeeded();
    change(old, changed);

    assertThat(state()).isEqualTo(State.STALE);
    assertThat(
            List.of(
                workspace.publish(),
                Workspace.run("validate", file),
                Workspace.run("test", workspace.sources())))
        .allSatisfy(
            result ->
                assertThat(result.failed())
                    .contains("f.yaml:", "the spark body of", "run iceberg-udf translate"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " {spark: {include: f.sql}}",
        "\n      spark: {include: f.sql}",
        "\n      spark:\n        include: f.sql  # Ours."
      })
  void anOriginalInAFileIsTranslatedAndGoesStaleWithIt(String sql) throws Exception {
    Path original = workspace.write("n/f.sql", "x * 2;\r\n");
    Files.writeString(file, Workspace.scalar(sql));

    assertThat(translate(0, "x + x")).contains("include: f.sql", "trino: x + x");
    assertThat(original).hasBinaryContent("x * 2;\r\n".getBytes(UTF_8));
    Files.writeString(original, "x * 2");
    assertThat(state()).isEqualTo(State.CURRENT);
    Files.writeString(original, "x * 3");
    assertThat(workspace.publish().failed()).contains("run iceberg-udf translate");
    assertThat(translate(0, "3 * x")).contains("include: f.sql", "trino: 3 * x");
    assertThat(state()).isEqualTo(State.CURRENT);
  }

  @Test
  void aTranslationThatWasMovedToAFileIsNotReplaced() throws Exception {
    translate(0, "x + x");
    Path moved = workspace.write("n/f.trino.sql", "x + x");
    change("trino: x + x", "trino: {include: f.trino.sql}");
    assertThat(state()).isEqualTo(State.CURRENT);
    change("x * 2", "x * 3");

    assertThatThrownBy(() -> translate(0, "3 * x"))
        .hasMessageContaining("its trino body stands in " + moved);
    assertThat(moved).hasContent("x + x");
  }

  @Test
  void anOriginalThatIsSavedDuringTheTranslationGetsNoMark() throws Exception {
    Path original = workspace.write("n/f.sql", "x * 2");
    Files.writeString(file, Workspace.scalar("{spark: {include: f.sql}}"));
    EditableSource opened = open();
    Files.writeString(original, "x * 3");

    assertThatThrownBy(() -> opened.withTranslation(0, Dialect.SPARK, "x + x", Set.of()))
        .hasMessageContaining("changed in the meantime");
  }

  @Test
  void docsAndOtherPropertiesLeaveItCurrent() throws Exception {
    translate(0, "x + x");
    change("definitions:", "doc: New.\nproperties: {owner: finance}\ndefinitions:");

    assertThat(state()).isEqualTo(State.CURRENT);
  }

  @Test
  void anEditedTranslationIsTheAuthorsAndWarnsOnceItsOriginalChangesToo() throws Exception {
    translate(0, "x + x");
    change("x + x", "2 * x");
    assertThat(state()).isEqualTo(State.EDITED);
    workspace.publish("--strict").succeeded();

    change("x * 2", "x * 3");

    assertThat(workspace.publish("--strict").failed()).contains("that was edited too");
    workspace.publish().succeeded();
  }

  @Test
  void aMistakeInEitherKeyIsNamed() throws IOException {
    Files.writeString(file, BLOCK + "    accept: [unicode_case]\n    translated-from: spark\n");

    assertThat(Workspace.run("validate", file).failed())
        .contains("f.yaml:10: cannot accept 'unicode_case'; did you mean 'unicode-case'?")
        .contains("f.yaml:11: 'translated-from' is not as translate writes it");
  }

  private EditableSource open() throws IOException {
    return EditableSource.open(Sources.readWithStale(workspace.sources(), warning -> {}).get(0));
  }

  private String translate(int definition, String sql, String... accepted) throws Exception {
    open().withTranslation(definition, Dialect.SPARK, sql, Set.of(accepted)).save();
    return withoutFingerprints(Files.readString(file));
  }

  private State state() throws IOException {
    SourceFile source = open().source();
    return source.translationState(source.writtenOverloads().get(0)).orElseThrow();
  }

  private void change(String old, String changed) throws IOException {
    Files.writeString(file, Files.readString(file).replace(old, changed));
  }

  private static String withoutFingerprints(String text) {
    return text.replaceAll("[0-9a-f]{10} [0-9a-f]{10}", "MARK");
  }
}
