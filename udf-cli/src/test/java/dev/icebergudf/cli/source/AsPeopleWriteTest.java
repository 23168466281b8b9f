package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.run;
import static dev.icebergudf.cli.Workspace.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.metadata.FunctionMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsPeopleWriteTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    workspace = new Workspace(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "length('Order #1')",
        "x || ' #' || x",
        "length('it''s #1')",
        "length('it\\'s #1')",
        "length('\\' || ' #1')",
        "t.\"line #\"",
        "t.`line #2`",
        "x /* see #12 */ + 1",
        "x +\n      length('a\t#b')"
      })
  void refusesSqlThatAHashCutsShort(String sql) throws IOException {
    workspace.write("n/f.yaml", scalar(sql));
    assertThat(workspace.publish().failed()).contains("f.yaml:4: YAML takes ' #'", "after |");
  }

  @Test
  void refusesItWhereverSqlStands() throws IOException {
    workspace.write(
        "n/f.yaml",
        "setup:\n  - SELECT 'a #1'\n"
            + scalar("x")
            + "    tests:\n      - args: [1]\n        expect: length('b #2')\n");
    assertThat(workspace.publish().failed())
        .contains("f.yaml:2: YAML takes", "f.yaml:9: YAML takes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '^',
      textBlock =
          """
          x + 1 # it's one more        ~ x + 1
          length('a') # 'a' is short   ~ length('a')
          length('a#b')                ~ length('a#b')
          x -- it's #1's               ~ x -- it's
          "length('a #b')" # quoted    ~ length('a #b')
          """)
  void keepsSqlThatACommentOnlyFollows(String typed, String stored) throws IOException {
    workspace.publishScalar("n/f.yaml", typed);
    assertThat(workspace.body("n.f")).isEqualTo(stored);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s---\n", "%s...\n", "---\n---\n%s--- # end\n\n---\n"})
  void passesOverEmptyDocuments(String layout) throws IOException {
    workspace.write("n/f.yaml", layout.formatted(scalar("x")));
    workspace.publish().succeeded();
    assertThat(workspace.body("n.f")).isEqualTo("x");
  }

  @Test
  void tabsSeparateTokensAndStayInValues() throws IOException {
    workspace.write(
        "n/f.yaml",
        """
        doc:\t😀\tb\t# comment
        definitions:\t# comment
          - parameters:\t[{name:\tx,\ttype:\t"int"\t}]
            returns\t: \tint
            sql:\t|\t# comment
              x\t+
              \t'a:\tb'
        setup:
          -\t'SELECT\t1'
        """);
    SourceFile source = Sources.read(workspace.sources()).get(0);
    assertThat(source.metadata().doc()).contains("😀\tb");
    assertThat(Workspace.body(source.metadata())).isEqualTo("x\t+\n\t'a:\tb'");
    assertThat(source.setup().get(0).sql().in("trino")).contains("SELECT\t1");
  }

  @Test
  void anotherToolsFileIsToldByItsKeysAndNotByItsWords() throws IOException {
    workspace.write("n/f.yaml", scalar("x"));
    workspace.write("package.json", "{\"description\": \"Type definitions\"}");
    assertThat(workspace.publish().failed()).contains("list them in .udfignore");
  }

  @Test
  void aQuotedNameKeepsItsBlanks() throws IOException {
    workspace.write(
        "n/f.yaml",
        """
        properties: {" k": "v "}
        definitions:
          - parameters: [{name: " x ", type: " int "}, {name: x, type: int}]
            returns-table: [{name: 'a ', type: int}]
            sql: {"trino ": " SELECT 1 "}
        """);
    FunctionMetadata metadata = Sources.read(workspace.sources()).get(0).metadata();
    assertThat(metadata.properties()).isEqualTo(Map.of(" k", "v "));
    assertThat(metadata.definitions().get(0).parameters())
        .map(each -> each.name())
        .containsExactly(" x ", "x");
    assertThat(metadata.definitions().get(0).returnType()).hasToString("struct<a :int>");
    assertThat(Workspace.body(metadata)).isEqualTo("SELECT 1");
  }

  @Test
  void anIgnoreFilePassesOverWhatIsNoFunction() throws IOException {
    for (String name : List.of("n/f.yaml", "n/draft_keep.yaml", "n/old/g.yaml", "m/package.yaml")) {
      workspace.write(name, scalar("x"));
    }
    for (String name :
        List.of("package.json", "dbt_project.yml", "n/draft_a.yaml", "m/old/h.yaml", "m/x.sql")) {
      workspace.write(name, "{}");
    }
    Path module = workspace.write("n/node_modules/a/package.json", "{}");
    assertThat(workspace.publish().failed()).contains("dbt_project.yml", "list them in .udfignore");

    Files.createSymbolicLink(module.resolveSibling("loop"), workspace.sources());
    workspace.write(
        ".udfignore",
        "\uFEFF/package.*\r\n# tools\r\n\r\n*.yml \r\nnode_modules/\r\ndraft_*\r\n**/*.sql\r\n");
    workspace.write("n/.udfignore", "!draft_keep.yaml");
    workspace.write("m/.udfignore", "/old");
    assertThat(
            workspace
                .publish("--strict")
                .succeeded()
                .lines()
                .filter(line -> line.startsWith("create")))
        .containsExactly("create m.package", "create n.draft_keep", "create n.f", "create n.old.g");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '^',
      textBlock =
          """
          RETURN x + 1             ~ f.yaml: the body of (int) starts with RETURN; write only
          /* one */ return(x)      ~ starts with RETURN
          BEGIN RETURN x; END      ~ starts with BEGIN
          CREATE FUNCTION f()      ~ starts with CREATE
          {trino: x, Default: x}   ~ has a dialect named 'default'
          """)
  void warnsOfABodyThatWouldNeverRun(String sql, String warning) throws IOException {
    workspace.write("n/f.yaml", scalar(sql));
    assertWarns(warning);
  }

  @Test
  void aMistakeInAFunctionGetsNoAdviceToIgnoreIt() throws IOException {
    workspace.write("n/f.yaml", scalar(""));
    assertThat(workspace.publish().failed()).doesNotContain(".udfignore");
  }

  @Test
  void warnsOfARepresentationThatIsNearlySql() throws IOException {
    workspace.write("n/f.json", Workspace.foreignMetadata().replace("wasm", "SQL"));
    assertWarns("(long) has a body of type 'SQL'");
  }

  @Test
  void warnsOfAnSqlFile() throws IOException {
    Path file = workspace.write("n/g.sql", "CREATE FUNCTION g() RETURNS int RETURN 1");
    assertThat(run("validate", file).failed()).contains("g.sql: a .sql file is not a source");
    assertThat(workspace.publish().failed()).contains("not a source", "holds no function sources");
    workspace.write("n/f.yaml", scalar("x"));
    assertWarns("g.sql: a .sql file is not a source");
  }

  @Test
  void warnsOfTextThatAHashMayHaveCut() throws IOException {
    workspace.write("n/f.yaml", "doc: See order #12\n" + scalar("x"));
    assertWarns("f.yaml:1: YAML takes '#12' for a comment");
  }

  @Test
  void doesNotWarnOfNamesThatOnlyLookLikeKeywords() throws IOException {
    workspace.write("n/f.yaml", "doc: Sum # of all\n" + scalar("returned + 1"));
    workspace.write("n/g.yaml", scalar("begin + 1").replace("name: x", "name: Begin"));
    workspace.publish("--strict").succeeded();
  }

  private void assertWarns(String warning) {
    assertThat(run("validate", workspace.sources(), "--strict").failed()).containsOnlyOnce(warning);
    assertThat(workspace.publish("--strict").failed()).contains("found 1 warning");
    assertThat(workspace.store()).doesNotExist();
    Workspace.Result result = workspace.publish();
    assertThat(result.succeeded()).contains("1 created");
    assertThat(result.err()).startsWith("warning: ").contains(warning);
  }
}
