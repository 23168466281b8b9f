package dev.icebergudf.trino.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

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
    assertThat(BodyParser.checkedSql(scalar("1 + 1; -- done;\r\n"))).isEqualTo("1 + 1");
    assertThat(BodyParser.checkedSql(scalar("length('😀;') ;"))).isEqualTo("length('😀;') ");
    assertThat(BodyParser.checkedSql(scalar("';' /* ; */"))).isEqualTo("';' /* ; */");
    assertThat(BodyParser.checkedSql(table("SELECT 1;"))).isEqualTo("SELECT 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1; 2                      | mismatched input
          1) + (2                   | mismatched input
          ;                         | mismatched input
          SELECT 1                  | cannot hold a query
          1 IN (SELECT 1)           | cannot hold a query
          abs(EXISTS (SELECT 1))    | cannot hold a query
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
          WITH FUNCTION f() RETURNS int RETURN 1 SELECT f()   | WITH FUNCTION
          WITH SESSION a = 1 SELECT 1                         | WITH SESSION
          """)
  void refusesWhatIsNotOneQuery(String sql, String reason) {
    assertRefused(table(sql), reason);
  }

  @Test
  void refusesABodyTooDeepToParse() {
    assertRefused(scalar("(".repeat(50_000) + 1 + ")".repeat(50_000)), "more than 256 deep");
  }

  private static void assertRefused(Overload overload, String reason) {
    assertThatExceptionOfType(ResolutionException.class)
        .isThrownBy(() -> BodyParser.checkedSql(overload))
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
