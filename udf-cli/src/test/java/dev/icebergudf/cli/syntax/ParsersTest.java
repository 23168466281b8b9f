package dev.icebergudf.cli.syntax;

import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static dev.icebergudf.sandbox.sql.Dialect.SPARK;
import static dev.icebergudf.sandbox.sql.Dialect.TRINO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Callee;
import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParsersTest {
  private static final Heading SCALAR = new Heading("f", List.of("x", "n"), false);
  private static final Heading TABLE = new Heading("f", List.of("x", "n"), true);

  @ParameterizedTest
  @EnumSource
  void findsCallsAndNotTheirLookalikes(Dialect dialect) {
    Body body =
        body(
            dialect,
            TABLE,
            """
            SELECT lake.fin.vat(x, rate => g()), 'h(1)' -- i(2)
            FROM TABLE(fin.top(n => 3)) j(k)\
            """);

    assertThat(body.calls().stream().map(call -> describe(body, call)))
        .containsExactly("lake.fin.vat[x, rate=g()]", "g[]", "table fin.top[n=3]");
    Call top = body.calls().get(2);
    assertThat(top.span().of(body.sql())).isEqualTo("fin.top(n => 3)");
    assertThat(top.keyword().orElseThrow().of(body.sql())).isEqualTo("TABLE(fin.top(n => 3))");
  }

  @Test
  void findsSparksOwnSpellingsOfACall() {
    Body body = body(SPARK, TABLE, "SELECT IDENTIFIER('a.b')(1), left(x, 1) FROM a.`c``d`(n) t");

    assertThat(body.calls().stream().map(call -> describe(body, call)))
        .containsExactly("a.b[1]", "left[x, 1]", "table a.c`d[n]");
    assertThat(body.calls().get(2).span().of(body.sql())).isEqualTo("a.`c``d`(n)");
  }

  @ParameterizedTest
  @EnumSource
  void tellsValuesFromTablesAndAliases(Dialect dialect) {
    String sql =
        """
        WITH w(c) AS (SELECT '😀' FROM w)
        SELECT f.x AS a, transform(r.xs, x -> x + %s) b
        FROM w, stock.items r WHERE r.s.t = x ORDER BY 1 LIMIT f.n; -- done
        """
            .formatted(dialect.quote("N"));

    Body body = body(dialect, TABLE, sql);

    assertThat(body.references().stream().map(name -> name.span().of(sql)))
        .containsExactly("f.x", "r.xs", dialect.quote("N"), "r.s.t", "x", "f.n");
    assertThat(body.references().get(2).parts()).containsExactly("N");
    assertThat(body.tables().stream().map(Name::toString)).containsExactly("w", "stock.items");
    assertThat(body.aliases().stream().map(alias -> alias.kind() + " " + alias.name().text()))
        .containsExactly("QUERY w", "COLUMN c", "OUTPUT a", "VARIABLE x", "OUTPUT b", "RELATION r");
    assertThat(body.span().of(sql)).startsWith("WITH").endsWith("LIMIT f.n");
  }

  @ParameterizedTest
  @EnumSource
  void readsLiteralsAsTheEngineDoes(Dialect dialect) {
    Body body = body(dialect, SCALAR, "g('\\d''s', - 1.50, DATE '2025-12-30', NULL, true)");

    assertThat(body.literals().stream().map(each -> each.kind() + " " + each.value()))
        .containsExactly(
            dialect == TRINO ? "STRING \\d's" : "STRING d's",
            "NUMBER -1.50",
            "TYPED 2025-12-30",
            "NULL NULL",
            "BOOLEAN true");
  }

  @ParameterizedTest
  @EnumSource
  void tellsAQueryFromAnExpressionThatHoldsOne(Dialect dialect) {
    assertThat(body(dialect, SCALAR, "x")).matches(body -> !body.isQuery() && !body.holdsQuery());
    assertThat(body(dialect, SCALAR, "(SELECT 1) + x"))
        .matches(body -> !body.isQuery() && body.holdsQuery());
    assertThat(body(dialect, SCALAR, "/* a */ select 1"))
        .matches(body -> body.isQuery() && body.holdsQuery());
  }

  @ParameterizedTest
  @EnumSource
  void tellsWhichNamesStandInAQuery(Dialect dialect) {
    Body body = body(dialect, SCALAR, "a IN (SELECT b FROM t) AND c OR EXISTS (SELECT d) OR e");

    assertThat(body.references())
        .filteredOn(body::isInQuery)
        .extracting(name -> name.first().text())
        .containsExactly("b", "d");
  }

  @ParameterizedTest
  @EnumSource
  void takesWhatThePluginsTake(Dialect dialect) {
    for (String sql :
        List.of(
            "SELECT a FROM t LIMIT n",
            "SELECT (SELECT a FROM t LIMIT n) FROM t LIMIT f.n",
            "SELECT sum(a) OVER (ORDER BY a ROWS BETWEEN n PRECEDING AND CURRENT ROW) FROM t",
            "SELECT n" + " + x".repeat(1000))) {
      assertThat(body(dialect, TABLE, sql).references()).anyMatch(name -> name.last().is("n"));
    }
  }

  @Test
  void takesTrinosOwnForms() {
    assertThat(body(TRINO, SCALAR, "(SELECT 1) UNION (SELECT 2) OFFSET x LIMIT n").isQuery())
        .isTrue();
    assertThat(body(TRINO, TABLE, "SELECT offset n").references().toString()).isEqualTo("[offset]");
    assertThat(body(TRINO, SCALAR, "x.length()").references().toString()).isEqualTo("[x]");
    assertThat(error(TRINO, TABLE, "SELECT 1 LIMIT other")).startsWith("line 1:16 mismatched");
    assertThat(error(TRINO, TABLE, "WITH FUNCTION g() RETURNS int RETURN 1 SELECT g()"))
        .contains("cannot have WITH FUNCTION");
    assertThat(error(TRINO, SCALAR, "(".repeat(5000) + "1" + ")".repeat(5000)))
        .contains("more than 256 deep");
  }

  @ParameterizedTest
  @EnumSource
  void refusesWhatThePluginsRefuse(Dialect dialect) {
    assertThat(error(dialect, SCALAR, "SELEKT x +* FROM (")).startsWith("line 1:");
    assertThat(error(dialect, SCALAR, "'😀' ||\r\n '😀' || )")).startsWith("line 2:9 ");
    assertThat(error(dialect, SCALAR, "RETURN x")).startsWith("line 1:8 ");
    assertThat(error(dialect, SCALAR, " -- nothing\n;")).endsWith("the body is empty");
    assertThat(error(dialect, SCALAR, "x + ?")).endsWith("cannot hold a parameter marker");
    assertThat(error(dialect, TABLE, "DROP TABLE t")).endsWith("and not a query");
    assertThat(error(dialect, TABLE, "SELECT 1; SELECT 2")).startsWith("line 1:");
    assertThat(error(dialect, SCALAR, "'open")).startsWith("line 1:1 ");
    assertThat(error(dialect, SCALAR, "x /* open")).startsWith("line 1:");
  }

  @Test
  void makesTheChecksThatFollowTheGrammar() {
    assertThat(error(SPARK, SCALAR, "CAST(x AS varchar)")).contains("DATATYPE_MISSING_SIZE");
    assertThat(error(TRINO, SCALAR, "nullif(x)")).contains("Invalid number of arguments");
  }

  @Test
  void findsTheFunctionThatANameMeans() {
    FunctionIdentifier vat = FunctionIdentifier.parse("fin.eu.Vat");
    FunctionIdentifier caller = FunctionIdentifier.parse("fin.eu.net");
    Callees callees = new Callees(List.of(vat, caller));
    String sql = "vat() + \"fin.eu\".VAT() + lake.\"fin.eu\".vat() + eu.vat() + private_vat()";

    assertThat(
            body(TRINO, SCALAR, sql).calls().stream()
                .map(
                    call ->
                        callees
                            .find(TRINO, caller.namespace(), call.name())
                            .map(Callee::function)
                            .equals(Optional.of(vat))))
        .containsExactly(true, true, true, false, false);
  }

  private static Body body(Dialect dialect, Heading heading, String sql) {
    ParsedBody parsed = PARSERS.body(dialect, heading, sql);
    assertThat(parsed).as(sql).isInstanceOf(Body.class);
    return (Body) parsed;
  }

  private static String error(Dialect dialect, Heading heading, String sql) {
    ParsedBody parsed = PARSERS.body(dialect, heading, sql);
    assertThat(parsed).as(sql).isInstanceOf(SyntaxError.class);
    SyntaxError error = (SyntaxError) parsed;
    return error.placeIn(sql) + " " + error.message();
  }

  private static String describe(Body body, Call call) {
    return (call.table() ? "table " : "")
        + call.name()
        + call.arguments().stream()
            .map(
                each ->
                    each.name().map(name -> name.text() + "=").orElse("")
                        + each.value().of(body.sql()))
            .toList();
  }
}
