package dev.icebergudf.cli.translate;

import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.concat;
import static dev.icebergudf.cli.translate.sql.Expressions.keyword;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.name;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.FunctionDraft;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DraftTest {
  private static final Sql A = name("a", INTEGER);

  @Test
  void keepsAnOriginalThatDiffersOnlyInLayout() {
    String original = "-- Twice.\r\nCast((a * 2) as INT) /* no more */;";
    assertThat(sql(original, cast(times(A, literal(2)), INTEGER))).isEqualTo(original);
  }

  @Test
  void replacesAnOriginalThatDiffersInMore() {
    assertThat(sql("'A'", literal("a"))).isEqualTo("'a'");
    assertThat(sql("current_date()", keyword("current_date"))).isEqualTo("current_date");
    assertThat(sql("a + 1 || a", concat(plus(A, literal(1)), A))).isEqualTo("(a + 1) || a");
  }

  @Test
  void namesTheConstructAndItsLine() {
    Translation result =
        draft("1 +\r\n  hash(\n a)")
            .complete(
                () -> {
                  throw new UntranslatableException("hash(\n a)", 7, "Trino has no such hash");
                });
    assertThat(((Translation.Refused) result).message())
        .isEqualTo("hash( a) on line 2 cannot be translated: Trino has no such hash");
  }

  @Test
  void refusesAnOutputThatDoublesWithoutWritingIt() {
    Sql sum = A;
    for (int i = 0; i < 100; i++) {
      sum = plus(sum, sum);
    }
    assertThat(((Translation.Refused) draft("a").complete(sum::layout)).reason())
        .isEqualTo("its translation would have more than 500,000 characters");
  }

  @Test
  void refusesALongOriginalBeforeAnyWork() {
    Translation result =
        draft("a".repeat(Limits.MAX_BODY_LENGTH + 1))
            .complete(
                () -> {
                  throw new AssertionError();
                });
    assertThat(((Translation.Refused) result).reason()).contains("50,000");
  }

  @Test
  void refusesLambdasThatNestTooDeeply() {
    Sql body = A;
    for (int i = 0; i <= Limits.MAX_LAMBDA_DEPTH; i++) {
      body = call("transform", A, lambda(A, body));
    }
    assertThat(((Translation.Refused) draft("a").complete(body::layout)).reason())
        .contains("lambdas");
  }

  private static String sql(String original, Sql translation) {
    return ((Translation.Translated) draft(original).complete(translation::layout)).sql();
  }

  private static Draft draft(String sql) {
    FunctionDraft function = FunctionDraft.of("shop.f(a:int) int").in("spark").is(sql);
    FunctionMetadata metadata = function.metadata();
    return new Draft(
        new Original(
            function.name(),
            metadata.definitions().get(0),
            Dialect.SPARK,
            Map.of(function.name(), metadata)),
        Dialect.TRINO);
  }
}
