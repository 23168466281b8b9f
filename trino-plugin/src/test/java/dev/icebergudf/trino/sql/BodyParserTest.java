package dev.icebergudf.trino.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.testing.FunctionDraft;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodyParserTest {
  @Test
  void dropsOnlyAFinalSemicolon() {
    assertThat(sql(scalar("1 + 1; -- done;\r\n"))).isEqualTo("1 + 1");
    assertThat(sql(scalar("length('😀;') ;"))).isEqualTo("length('😀;') ");
    assertThat(sql(scalar("';' /* ; */"))).isEqualTo("';' /* ; */");
    assertThat(sql(table("SELECT 1;"))).isEqualTo("SELECT 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1; 2                      | mismatched input
          1) + (2                   | mismatched input
          ;                         | mismatched input
          ? + 1                     | parameter marker
          rank() OVER ()            | window
          """)
  void refusesWhatIsNotOneScalarExpression(String sql, String reason) {
    assertRefused(scalar(sql), reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT 1; SELECT 2                                  | mismatched input
          DROP TABLE t                                        | not a query
          SELECT 1 LIMIT ?                                    | parameter marker
          SELECT 1 LIMIT other                                | mismatched input
          WITH FUNCTION f() RETURNS int RETURN 1 SELECT f()   | WITH FUNCTION
          WITH SESSION a = 1 SELECT 1                         | WITH SESSION
          """)
  void refusesWhatIsNotOneQuery(String sql, String reason) {
    assertRefused(table(sql), reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT n + 1                        | n + 1                          | false
          SELECT DISTINCT n AS "a b";         | n                              | false
          ((SELECT (SELECT ALL (n) x)))       | (n)                            | false
          SELECT all * 2                      | all * 2                        | false
          SELECT (SELECT max(a) FROM t)       | (SELECT max(a) FROM t)         | true
          SELECT EXISTS (TABLE t) AS e        | EXISTS (TABLE t)               | true
          (SELECT 1) + (SELECT 2)             | (SELECT 1) + (SELECT 2)        | true
          SELECT n WHERE n > 0 -- note        | (SELECT n WHERE n > 0 -- note ) | true
          SELECT 1, 2                         | (SELECT 1, 2 )                 | true
          (SELECT 1) UNION (SELECT 1)         | ((SELECT 1) UNION (SELECT 1) ) | true
          WITH t AS (SELECT 1) SELECT 2       | (WITH t AS (SELECT 1) SELECT 2 ) | true
          """)
  void aScalarIsOneExpression(String body, String expression, boolean holdsQuery) {
    assertThat(sql(scalar(body))).isEqualToNormalizingWhitespace(expression);
    assertThat(BodyParser.check(scalar(body)).holdsQuery()).isEqualTo(holdsQuery);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM t LIMIT n                            | SELECT * FROM t LIMIT 700
          SELECT '😀' OFFSET "N" ROWS FETCH NEXT f.n ROWS ONLY | SELECT '😀' OFFSET 700 ROWS FETCH NEXT 700 ROWS ONLY
          SELECT offset n, 'LIMIT n' FROM t OFFSET n LIMIT n | SELECT offset n, 'LIMIT n' FROM t OFFSET 700 LIMIT 700
          SELECT (SELECT 1 LIMIT n) /* LIMIT n */            | SELECT (SELECT 1 LIMIT 700) /* LIMIT n */
          """)
  void aParameterMayCountRows(String body, String written) {
    Overload overload =
        FunctionDraft.of("ns.f(n:int) table<n:int>")
            .is(body)
            .overloads("trino", Map.of())
            .getFirst();

    assertThat(BodyParser.check(overload).sql(parameter -> 700L))
        .isEqualToNormalizingWhitespace(written);
    assertThatThrownBy(() -> BodyParser.check(overload).sql(parameter -> -1L))
        .hasMessageContaining("n is a number of rows");
  }

  @Test
  void refusesABodyTooDeepToParse() {
    assertRefused(scalar("(".repeat(50_000) + 1 + ")".repeat(50_000)), "more than 256 deep");
  }

  private static String sql(Overload overload) {
    return BodyParser.check(overload).sql(parameter -> null);
  }

  private static void assertRefused(Overload overload, String reason) {
    assertThatExceptionOfType(ResolutionException.class)
        .isThrownBy(() -> BodyParser.check(overload))
        .withMessageContainingAll("udf.ns.f(), version 1, dialect trino", reason);
  }

  private static Overload scalar(String sql) {
    return overload("int", sql);
  }

  private static Overload table(String sql) {
    return overload("table<n:int>", sql);
  }

  private static Overload overload(String result, String sql) {
    return FunctionDraft.of("ns.f() " + result).is(sql).overloads("trino", Map.of()).getFirst();
  }
}
