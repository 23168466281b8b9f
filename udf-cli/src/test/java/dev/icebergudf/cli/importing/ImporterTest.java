package dev.icebergudf.cli.importing;

import static dev.icebergudf.sandbox.sql.Dialect.SPARK;
import static dev.icebergudf.sandbox.sql.Dialect.TRINO;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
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
import org.junit.jupiter.params.provider.EnumSource;

class ImporterTest {
  private Workspace workspace;
  private Path file;
  private Imports imports;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
    file = folder.resolve("in.sql");
    imports = new Imports(workspace);
  }

  @ParameterizedTest
  @EnumSource
  void namesANoBreakSpace(Dialect dialect) throws IOException {
    take(
        dialect,
        "CREATE FUNCTION f() RETURNS int RETURN 1;\nCREATE\u00A0FUNCTION g() RETURNS int RETURN 1");

    // Spark's lexer takes it for a blank.
    assertThat(imports.said())
        .hasSize(dialect == TRINO ? 1 : 0)
        .allMatch(each -> each.contains("no-break space"));
  }

  @Test
  void writesTrinosOverloadsToOneSource() throws IOException {
    take(
        TRINO,
        """
        CREATE SCHEMA hive."fin.eu";
        -- The usual rate; see the law.
        CREATE OR REPLACE FUNCTION hive."fin.eu".Vat(net decimal(9,2) /* before tax */)
          RETURNS double COMMENT 'It''s: #1' RETURNS NULL ON NULL INPUT
          RETURN net * 1.19;
        CREATE FUNCTION hive."fin.eu".vat(n bigint) RETURNS varchar NOT DETERMINISTIC
        BEGIN
          RETURN
            'a;b' -- one; two
              || CAST(random(n) AS varchar);
        END
        """);

    assertThat(workspace.sources().resolve("fin/eu/vat.yaml"))
        .hasContent(
            """
            # The usual rate; see the law.
            # /* before tax */
            definitions:
              - doc: 'It''s: #1'
                parameters:
                  - {name: net, type: 'decimal(9,2)'}
                returns: double
                deterministic: true
                on-null-input: return-null
                sql:
                  trino: |
                    net * 1.19
              - parameters:
                  - {name: n, type: long}
                returns: string
                sql:
                  trino: |
                    'a;b' -- one; two
                      || CAST(random(n) AS varchar)
            """);
    assertThat(imports.said()).isEmpty();
  }

  @Test
  void writesSparksDefaultsColumnsAndSetting() throws IOException {
    take(
        SPARK,
        """
        USE sales;
        SET spark.sql.ansi.enabled = false;
        CREATE FUNCTION top(region STRING DEFAULT NULL COMMENT 'Where', n INT DEFAULT 3)
          RETURNS TABLE(item STRING COMMENT 'Its name', sold BIGINT) DETERMINISTIC COMMENT 'Best\\nsellers'
          RETURN SELECT item, avg(qty) FROM orders GROUP BY item;
        """);

    assertThat(workspace.sources().resolve("sales/top.yaml"))
        .hasContent(
            """
            # item: Its name
            doc: "Best\\nsellers"
            properties:
              spark.sql.ansi.enabled: 'false'
            definitions:
              - parameters:
                  - {name: region, type: string, default: 'NULL', doc: Where}
                  - {name: n, type: int, default: '3'}
                returns-table:
                  - {name: item, type: string}
                  - {name: sold, type: long}
                deterministic: true
                sql:
                  spark: |
                    SELECT `item`, CAST(`sold` AS bigint) AS `sold`
                    FROM (SELECT item, avg(qty) FROM orders GROUP BY item) AS t(`item`, `sold`)
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TRINO | decimal                                 | decimal(38,0)                 |
          SPARK | DEC                                     | decimal(10,0)                 |
          TRINO | timestamp                               | timestamp                     | timestamp(6)
          TRINO | timestamp(9) WITH TIME ZONE             | timestamptz_ns                |
          SPARK | timestamp                               | timestamptz                   |
          SPARK | array<timestamp_ntz>                    | list<timestamp>               |
          SPARK | tinyint                                 | int                           | int
          TRINO | row("a b" int array, c map(uuid, real)) | struct<a b:list<int>,c:map<uuid,float>> |
          SPARK | struct<a: map<string, long>, b binary>  | struct<a:map<string,long>,b:binary> |
          """)
  void readsATypeAsItsEngineMeansIt(Dialect dialect, String written, String stored, String wider)
      throws IOException {
    take(dialect, "CREATE FUNCTION f(x " + written + ") RETURNS boolean RETURN true");

    assertThat(imports.overload("default.f").definitionId()).isEqualTo(stored);
    assertThat(imports.said())
        .isEqualTo(
            wider == null
                ? List.of()
                : List.of("1: default.f: %s becomes %s, which is wider".formatted(written, wider)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          TRINO | f() RETURNS int BEGIN DECLARE a int; WHILE a > 0 DO SET a = 1; END WHILE; RETURN a; END | has a loop
          TRINO | f() RETURNS int BEGIN RETURN 1 +; RETURN 2; END | mismatched input
          TRINO | f(x json) RETURNS int RETURN 1          | no type for json
          TRINO | f(x char(3)) RETURNS int RETURN 1       | no type for char(3)
          TRINO | f(x row(int, int)) RETURNS int RETURN 1 | no type for row(int, int)
          TRINO | f(int) RETURNS int RETURN 1             | a parameter has no name
          TRINO | f(a int, A int) RETURNS int RETURN 1    | default.f is not taken
          TRINO | f(x row("a,b" int)) RETURNS int RETURN 1 | default.f is not taken
          TRINO | "../../f"() RETURNS int RETURN 1        | no file can be named '../../f'
          TRINO | c."..".f() RETURNS int RETURN 1         | no file can be named ''
          SPARK | `/tmp`.f() RETURNS int RETURN 1         | no file can be named '/tmp'
          SPARK | `.git`.f() RETURNS int RETURN 1         | no file can be named '.git'
          SPARK | f() RETURNS int LANGUAGE PYTHON AS $$ a = 1; return a # it's $$ | f is not taken: its body is in PYTHON
    SPARK | IDENTIFIER(:s).f() RETURNS int RETURN 1 | IDENTIFIER(:s).f is not taken: Spark puts a variable's value
    SPARK | f AS 'a.B' USING JAR 'b.jar'            | it is a Java class
          SPARK | f() RETURN 1                            | after RETURNS
          SPARK | f() RETURNS TABLE RETURN SELECT 1 a     | after RETURNS
          SPARK | f() RETURNS string RETURN '${env:HOME}' | a variable's value
          SPARK | f(s string COLLATE utf8_lcase) RETURNS int RETURN 1 | no type for string COLLATE
          SPARK | f() RETURNS int RETURN 1 +* 2 2         | PARSE_SYNTAX_ERROR
          """)
  void listsWhatItCannotTakeAndGoesOn(Dialect dialect, String function, String why)
      throws IOException {
    take(dialect, "\nCREATE FUNCTION " + function + ";\nCREATE FUNCTION g() RETURNS int RETURN 1");

    assertThat(imports.said()).singleElement().asString().startsWith("2: ").contains(why);
    try (Stream<Path> files = Files.walk(workspace.root())) {
      assertThat(files.filter(Files::isRegularFile))
          .containsExactlyInAnyOrder(file, workspace.sources().resolve("default/g.yaml"));
    }
  }

  @Test
  void followsReplacementsAndDropsAsTheEngineWould() throws IOException {
    take(
        TRINO,
        """
        CREATE FUNCTION f(x int) RETURNS int RETURN 1;
        CREATE OR REPLACE FUNCTION F(x integer) RETURNS int RETURN 2;
        CREATE FUNCTION f(x int) RETURNS int RETURN 3;
        CREATE FUNCTION f(x smallint) RETURNS int RETURN 4;
        CREATE FUNCTION gone() RETURNS int RETURN 1;
        DROP FUNCTION gone();
        CREATE FUNCTION a.s.g() RETURNS int RETURN 1;
        CREATE FUNCTION b.s.g() RETURNS int RETURN 2;
        GRANT SELECT ON t TO u;
        """);

    assertThat(imports.body(TRINO, "default.f")).isEqualTo("2");
    assertThat(imports.body(TRINO, "s.g")).isEqualTo("1");
    assertThat(Sources.read(workspace.sources())).hasSize(2);
    assertThat(imports.said())
        .containsExactly(
            "3: default.f is not taken: in.sql:2 has created it, and this has no OR REPLACE",
            "4: default.f is not taken: in Iceberg's types it has the signature of the overload at in.sql:2",
            "8: s.g is not taken: in.sql:7 gives that name to a function of another catalog",
            "9: a statement that starts with GRANT SELECT is not taken: it is no CREATE FUNCTION",
            "1: default.f is replaced at in.sql:2",
            "5: default.gone is dropped at in.sql:6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    double precision               | DOUBLE                | true
    decimal                        | decimal(38, 0)        | true
    decimal(9)                     | decimal(9,0)          | true
    timestamp without time zone    | timestamp(3)          | true
    integer array                  | array<int>            | true
    row("A" double precision)      | row(a double)         | true
    smallint                       | int                   | false
    varchar(3)                     | varchar               | false
    timestamp                      | timestamp(6)          | false
    """)
  void aDropMatchesEverySpellingOfATypeAndNoOtherType(
      String created, String dropped, boolean isSame) throws IOException {
    String sql = "CREATE FUNCTION f(x %s) RETURNS int RETURN 1; DROP FUNCTION f(%s)";

    assertThat(take(TRINO, sql.formatted(created, dropped))).hasSize(isSame ? 0 : 1);
  }

  @Test
  void aSchemaMayBeNamedAsAKeywordIs() throws IOException {
    take(
        SPARK,
        "USE temp; CREATE FUNCTION f() RETURNS int RETURN 1; USE catalog.s; CREATE FUNCTION g() RETURNS int RETURN 1");

    assertThat(imports.names()).containsExactly("s.g", "temp.f");
  }

  @Test
  void takesTheFunctionsOfAQuery() throws IOException {
    take(
        TRINO,
        """
        WITH FUNCTION inc(x int) RETURNS int RETURN x + 1,
          FUNCTION sign_of(x int) RETURNS int BEGIN IF x < 0 THEN RETURN -1; END IF; RETURN inc(0); END
        SELECT sign_of(1);
        WITH FUNCTION inc(x int) RETURNS int RETURN x + 1 SELECT inc(1);
        WITH FUNCTION inc(x int) RETURNS int RETURN x + 2 SELECT inc(1);
        WITH FUNCTION abs(x int) RETURNS int RETURN 0,
          FUNCTION hidden(x int) RETURNS int RETURN abs(x) SELECT hidden(1);
        WITH FUNCTION one() RETURNS int RETURN 1, FUNCTION two() RETURNS int RETURN 2 +* SELECT 1;
        FUNCTION bare() RETURNS int BEGIN DECLARE a int DEFAULT 1; RETURN a; END;
        """);

    assertThat(imports.names())
        .containsExactly("default.abs", "default.bare", "default.inc", "default.sign_of");
    assertThat(imports.body(TRINO, "default.sign_of"))
        .isEqualTo("CASE WHEN x < 0 THEN -1 ELSE inc(0) END");
    assertThat(imports.report().notTaken())
        .map(each -> each.line() + " " + each.message().replaceFirst(" is not taken: .*", ""))
        .containsExactly("5 default.inc", "7 default.hidden", "8 one", "8 two");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
    x INT                       | RETURN abs(x) + pure(x)                   | true
    x INT                       | RETURN SELECT max(a) FROM t WHERE b = x   | true
    user INT                    | RETURN user                               | true
    x INT                       | DETERMINISTIC RETURN unknown(x)           | true
    x INT                       | NOT DETERMINISTIC RETURN x                | false
    x INT                       | RETURN x * Rand()                         | false
    x INT                       | RETURN day(current_date)                  | false
    x INT                       | RETURN day(DATE 'today')                  | false
    x INT                       | RETURN length(current_user())             | false
    x INT                       | RETURN unix_timestamp()                   | false
    x INT                       | RETURN impure(x)                          | false
    x INT                       | RETURN unknown(x)                         | false
    x DATE DEFAULT current_date | RETURN day(x)                             | false
    """)
  void aSparkFunctionIsDeterministicIfItsBodyIsPure(String parameter, String rest, boolean expected)
      throws IOException {
    take(
        SPARK,
        """
        CREATE FUNCTION f(%s) RETURNS DOUBLE %s;
        CREATE FUNCTION pure(x INT) RETURNS INT RETURN x;
        CREATE FUNCTION impure(x INT) RETURNS DOUBLE RETURN pure(x) * rand();
        """
            .formatted(parameter, rest));

    assertThat(imports.overload("default.f").currentVersion().deterministic()).isEqualTo(expected);
  }

  @Test
  void notesWhatChangesTheMeaningOfASparkFunction() throws IOException {
    take(
        SPARK,
        """
        CREATE SCHEMA IF NOT EXISTS main.people DEFAULT COLLATION UTF8_LCASE;
        CREATE FUNCTION people.same(a STRING, b STRING) RETURNS BOOLEAN RETURN a = b;
        CREATE FUNCTION sales.total() RETURNS DOUBLE RETURN SELECT sum(net) FROM main.sales.orders;
        SET spark.sql.legacy.timeParserPolicy = LEGACY;
        CREATE FUNCTION sales.is_admin() RETURNS BOOLEAN RETURN is_member('admins');
        RESET spark.sql.legacy.timeParserPolicy;
        SET spark.sql.shuffle.partitions = 8;
        CREATE FUNCTION sales.plain() RETURNS INT RETURN 1;
        """);

    assertThat(imports.said())
        .containsExactly(
            "2: people.same: its text had the default collation UTF8_LCASE, and will be compared byte by byte",
            "3: sales.total: the table main.sales.orders keeps its catalog, so every engine needs one named main; take that part off to read the library's own",
            "3: sales.total: it will run with its caller's rights, and not its definer's",
            "5: sales.is_admin: it kept the setting spark.sql.legacy.timeparserpolicy of its session, and a call will not",
            "5: sales.is_admin: it calls is_member, which Spark does not have and no statement creates");
  }

  @Test
  void notesATrinoFunctionThatRanAsItsDefiner() throws IOException {
    take(
        TRINO,
        """
        CREATE FUNCTION stated() RETURNS int SECURITY DEFINER RETURN 1;
        CREATE FUNCTION unstated() RETURNS varchar RETURN current_user;
        CREATE FUNCTION invoker() RETURNS varchar SECURITY INVOKER RETURN current_user;
        CREATE FUNCTION harmless() RETURNS int RETURN abs(1);
        """);

    assertThat(imports.said())
        .containsExactly(
            "1: default.stated: " + StatementReader.DEFINER,
            "2: default.unstated: " + StatementReader.DEFINER);
  }

  @Test
  void keepsWhatEachNameMeans() throws IOException {
    take(
        SPARK,
        """
        CREATE FUNCTION a.reverse(s string) RETURNS string RETURN s;
        CREATE FUNCTION a.g(s string) RETURNS string RETURN s;
        CREATE FUNCTION a.java AS 'a.B';
        USE a;
        CREATE FUNCTION b.f(s string) RETURNS string
          RETURN reverse(s) || g(s) || spark_catalog.a.reverse(s) || java() || (SELECT max(c) FROM t);
        """);

    assertThat(imports.body(SPARK, "b.f"))
        .isEqualTo(
            "reverse(s) || `a`.`g`(s) || `a`.`reverse`(s) || `a`.`java`() || (SELECT max(c) FROM `a`.`t`)");
    assertThat(imports.said())
        .contains("5: b.f: it calls a.java, of which a statement is not taken");
  }

  @Test
  void castsWhereSparkWouldCutAFraction() throws IOException {
    take(
        SPARK,
        """
        CREATE FUNCTION whole(x int) RETURNS int RETURN x * 2 + 1;
        CREATE FUNCTION half(x int) RETURNS int RETURN x / 2 -- cut
        """);

    assertThat(imports.body(SPARK, "default.whole")).isEqualTo("x * 2 + 1");
    assertThat(imports.body(SPARK, "default.half")).isEqualTo("CAST(x / 2 AS int) -- cut");
  }

  @Test
  void readsAFileAsEditorsSaveItAndKeepsEveryBlankOfAString() throws IOException {
    Files.writeString(
        file, "CREATE FUNCTION f()\r\nRETURNS varchar RETURN 'a \r\n# é: \u001b';\r\n", UTF_16);

    imports.take(TRINO, file);

    assertThat(imports.body(TRINO, "default.f")).isEqualTo("U&'a \\000a# é: \\001b'");
  }

  @Test
  void refusesAFileThatIsNotTextOrTooLarge() throws IOException {
    Files.write(file, new byte[] {'a', (byte) 0xe9, 'b'});
    assertThatThrownBy(() -> imports.take(TRINO, file)).hasMessageContaining("save it as UTF-8");
    Files.write(file, new byte[9 << 20]);
    assertThatThrownBy(() -> imports.take(TRINO, file)).hasMessageContaining("at most 8 MiB");
  }

  @Test
  void changesNoFileAndKeepsTheLibrarysLetterCase() throws IOException {
    Path mine = workspace.write("Fin/F.yml", Workspace.scalar("x"));
    String sql =
        "CREATE FUNCTION c.fin.f() RETURNS int RETURN 1; CREATE FUNCTION c.fin.g() RETURNS int RETURN 1";

    assertThat(take(TRINO, sql)).extracting(NewSource::isThere).containsExactly(false);
    assertThat(take(TRINO, sql)).extracting(NewSource::isThere).containsExactly(true);

    assertThat(imports.said()).singleElement().asString().contains("F.yml is there already");
    assertThat(mine).hasContent(Workspace.scalar("x"));
    assertThat(imports.body(TRINO, "Fin.g")).isEqualTo("1");
  }

  @Test
  void theCommandWritesNothingUnderStrictIfAStatementIsNotTaken() throws IOException {
    Files.writeString(file, "CREATE FUNCTION f() RETURNS int RETURN 1; SELECT 1");
    String options = "--dialect=trino";

    assertThat(
            Workspace.run("import", file, options, "--into", workspace.sources(), "--strict")
                .failed())
        .contains("in.sql:1: a statement that starts with SELECT 1 is not taken");
    assertThat(workspace.sources()).doesNotExist();
    assertThat(
            Workspace.run("import", file, options, "--into", workspace.sources(), "--namespace=a.b")
                .succeeded())
        .endsWith(
            "a/b/f.yaml\n1 created, 0 already there, 0 not taken.\n1 other statement was passed over.\n");
  }

  private List<NewSource> take(Dialect dialect, String sql) throws IOException {
    return imports.take(dialect, "in.sql", sql);
  }
}
