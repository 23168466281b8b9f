package dev.icebergudf.cli.callers;

import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.library.Parsers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlFoldersTest {
  private Searches searches;
  private Path folder;

  @BeforeEach
  void setUp(@TempDir Path root) throws IOException {
    searches = Searches.in(root);
    folder = Files.createDirectory(root.resolve("sql"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '~',
      textBlock =
          """
          fin.vat    @ SELECT fin.vat(1)                                    @ calls fin.vat
          fin.vat    @ SELECT Lake."FIN"."Vat" /* c */ (1)                  @ calls Lake.fin.vat
          fin.vat    @ SELECT `fin`.`vat`(1)                                @ calls fin.vat
          fin.vat    @ SELECT * FROM TABLE(fin.vat(x => 1))                 @ calls fin.vat
          fin.vat    @ SELECT * FROM t, LATERAL fin.vat(t.a)                @ calls fin.vat
          fin.vat    @ CREATE VIEW v AS SELECT fin.vat(1) a                 @ calls fin.vat
          fin.vat    @ UPDATE t SET a = fin.vat(a)                          @ calls fin.vat
          fin.vat    @ INSERT OVERWRITE t SELECT fin.vat(a) FROM u          @ calls fin.vat
          fin.vat    @ PREPARE p FROM SELECT fin.vat(?)                     @ calls fin.vat
          fin.vat    @ SELECT fin.vat(:amount)                              @ calls fin.vat
          fin.vat    @ SELECT IDENTIFIER('fin.vat')(1)                      @ calls fin.vat
          fin.vat    @ EXECUTE IMMEDIATE 'SELECT fin.vat(?)' USING 1        @ calls fin.vat
          fin.vat    @ EXECUTE IMMEDIATE "SELECT fin.vat(1)"                @ calls fin.vat
          fin.vat    @ SELECT 'a\\' -- ', fin.vat(1)                        @ calls fin.vat
          fin.vat    @ CREATE FUNCTION a.b.g(x int) RETURNS int BEGIN DECLARE y int; RETURN fin.vat(x); END @ calls fin.vat
          fin.eu.net @ SELECT lake."fin.eu".net(1)                          @ calls lake.fin.eu.net
          fin.eu.net @ SELECT fin.eu.net(1)                                 @ calls fin.eu.net
          fin.eu.net @ SELECT lake.fin.eu.net(1)                            @ calls lake.fin.eu.net
          fin.vat    @ USE lake.fin; SELECT vat(1)                          @ calls lake.fin.vat
          fin.eu.net @ USE NAMESPACE lake.fin.eu; SELECT net(`a`)           @ calls fin.eu.net
          fin.vat    @ SELECT vat(1)                                        @ may call fin.vat: it names no schema
          fin.vat    @ USE hr; SET PATH udf.fin; SELECT vat(1)              @ may call fin.vat: it names no schema
          fin.abs    @ USE fin; SELECT abs(1)                               @ may call fin.abs: a built-in has that name too
          fin.abs    @ SELECT abs(1)                                        @
          fin.vat    @ USE hr; SELECT vat(1)                                @
          fin.vat    @ SELECT hr.vat(1), fin.vat_rate(1)                    @
          fin.vat    @ SELECT 'fin.vat(1)' -- fin.vat(2)                    @
          fin.vat    @ SELECT fin.vat, "fin.vat(1)" FROM fin.vat /* fin.vat(2) */ @
          fin.vat    @ INSERT INTO fin.vat (a) VALUES (1)                   @
          fin.vat    @ WITH FUNCTION vat(x int) RETURNS int RETURN x SELECT vat(1) @
          fin.vat    @ no SQL at all; more /* fin.vat(1) */ of it           @
          """)
  void findsCallsAndNothingElse(String function, String sql, String expected) throws IOException {
    searches.write("sql/q.sql", sql);

    assertThat(find(function))
        .isEqualTo(expected == null ? List.of() : List.of("sql/q.sql:1 " + expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT fin.vat(1                                      @ Trino's parser says: mismatched input
          SELECT fin.vat(a) FROM {{ ref('t') }}                 @ it is a template
          SELECT IDENTIFIER('fin.' || 'vat')(1)                 @ it works out a function's name as it runs
          SET VAR f = 'fin.vat'; SELECT IDENTIFIER(f)(1)        @ it works out a function's name as it runs
          SET VAR q = 'SELECT fin.vat(1)'; EXECUTE IMMEDIATE q  @ it works out a statement as it runs
          """)
  void saysWhatItCannotRead(String sql, String why) throws IOException {
    searches.write("sql/q.sql", sql);

    assertThat(find("fin.vat")).singleElement().asString().startsWith("unread sql/q.sql:1: " + why);
    assertThat(find("fin.eu.net")).isEmpty();
  }

  @Test
  void givesLinesAndReadsOnPastAStatementThatDoesNotParse() throws IOException {
    searches.write(
        "sql/deep/er/q.SQL",
        "\uFEFF-- one\r\nSELECT 1,\r\n fin.vat(1),\r\n fin.vat(2);\r\nSELECT vat,\r\n +;\r\nSELECT fin.vat(3)");

    assertThat(find("fin.vat"))
        .map(line -> line.replaceAll(": .*", ""))
        .containsExactly(
            "sql/deep/er/q.SQL:3 calls fin.vat",
            "sql/deep/er/q.SQL:4 calls fin.vat",
            "sql/deep/er/q.SQL:7 calls fin.vat",
            "unread sql/deep/er/q.SQL:6");
  }

  @Test
  void readsNotebooksAndPython() throws IOException {
    searches.write(
        "sql/book.py",
        """
        # Databricks notebook source
        # fin.vat(0)
        spark.sql("USE fin")
        spark.sql("SELECT\\tvat(1)")
        frame.selectExpr("fin.vat(a)")
        # COMMAND ----------
        # MAGIC %sql
        # MAGIC SELECT fin.vat(2)
        # COMMAND ----------
        # MAGIC %md fin.vat(3)
        """);

    assertThat(find("fin.vat"))
        .map(line -> line.replaceAll(": .*", ""))
        .containsExactly(
            "sql/book.py:4 calls fin.vat", "sql/book.py:8 calls fin.vat", "unread sql/book.py:5");
  }

  @Test
  void followsCallsThroughStoredFunctions() throws IOException {
    searches.workspace().write("fin/gross.yaml", scalar("x + vat(x)"));
    searches.workspace().publishScalar("sales/invoice.yaml", "fin.gross(x)");
    searches.write("sql/q.sql", "SELECT sales.invoice(1);\nSELECT invoice(");

    assertThat(find("fin.vat"))
        .map(line -> line.replaceAll(": .*", ""))
        .containsExactly(
            "fin.gross calls fin.vat",
            "sales.invoice calls fin.gross",
            "sql/q.sql:1 calls sales.invoice",
            "unread sql/q.sql:2");
  }

  @Test
  void leavesOutOtherCatalogsOnceTheLibrarysIsNamed() throws IOException {
    searches.write(
        "sql/q.sql",
        "SELECT fin.vat(1);\nSELECT LAKE.fin.vat(1);\nSELECT old.fin.vat(1);\nUSE old.x;\nSELECT fin.vat(1)");

    assertThat(searches.find("fin.vat", new SqlFolders(List.of(folder)), "lake", "udf"))
        .containsExactly("sql/q.sql:1 calls fin.vat", "sql/q.sql:2 calls LAKE.fin.vat");
  }

  @Test
  void namesEveryFileThatItDoesNotRead() throws IOException {
    Files.write(folder.resolve("latin.sql"), new byte[] {'-', '-', (byte) 0xE9, '\n'});
    Files.write(folder.resolve("large.sql"), new byte[8 * 1024 * 1024 + 1]);
    Files.createSymbolicLink(folder.resolve("gone.sql"), folder.resolve("nothing"));
    Files.createSymbolicLink(folder.resolve("loop"), folder);
    searches.write("sql/book.ipynb", "{}");
    searches.write("sql/deep.sql", "SELECT " + "(".repeat(300) + "vat(1)" + ")".repeat(300));
    searches.write("sql/README.md", "fin.vat(1)");
    searches.write("sql/.git/q.sql", "SELECT fin.vat(1)");

    assertThat(find("fin.vat"))
        .map(line -> line.replaceAll("[;,] .*|nest.*", ""))
        .hasSize(5)
        .contains(
            "unread sql/latin.sql: the file is not UTF-8 text",
            "unread sql/large.sql: a file may be at most 8 MiB",
            "unread sql/gone.sql: it is a link to nothing",
            "unread sql/book.ipynb: export the notebook as a source file")
        .anyMatch(line -> line.startsWith("unread sql/deep.sql:1: ") && line.contains("brackets"));
    CallerSearch.Result result =
        searches.search("hr.vat", Parsers.none("none"), new SqlFolders(List.of(folder, folder)));
    assertThat(result.notes()).singleElement().asString().endsWith(": *.md, .git/");
    assertThat(result.searched()).containsExactly("4 stored functions", "1 file");
  }

  @Test
  void needsAParserOnlyForAFileThatHasTheName() throws IOException {
    searches.write("sql/a.sql", "SELECT fin.vat(1)");
    searches.write("sql/b.sql", "SELECT fin.vats(1)");

    assertThat(
            searches
                .search("fin.vat", Parsers.none("no JDK"), new SqlFolders(List.of(folder)))
                .callers()
                .get(0)
                .unread())
        .singleElement()
        .returns(folder.resolve("a.sql").toString(), Unread::what)
        .returns("no JDK", Unread::why);
  }

  private List<String> find(String function) throws IOException {
    return searches.find(function, new SqlFolders(List.of(folder)));
  }
}
