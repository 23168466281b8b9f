package dev.icebergudf.cli.translate.tospark;

import static dev.icebergudf.cli.syntax.SharedParsers.PARSERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.FunctionDraft;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no running engine. The rules' answers are compared in {@code TrinoToSparkIT}. */
class TrinoToSparkTest {
  private final List<String> probes = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "substr(%s, n); s; varchar",
        "json_extract_scalar(%s, '$.a'); s; varchar",
        "url_extract_path(%s); s; varchar",
        "greatest(%s, n); n; integer",
        "(%s + 1) / n; n; integer",
        "ln(floor(%s)); x; double"
      })
  void guardsWithinGuardsGrowLinearly(String level, String innermost, String type) {
    int small = sqlOf(translate(nest(level, innermost, 20), type)).replaceAll("\\s+", "").length();
    int large = sqlOf(translate(nest(level, innermost, 80), type)).replaceAll("\\s+", "").length();

    assertThat(large).isLessThan(small * 5);
    assertThat(probes).hasSize(2);
  }

  @Test
  void keepsATextThatMeansTheSame() {
    String body = "CASE WHEN (length(s) > n) -- too long\n  THEN substr(s, 1, 3) ELSE s END";

    assertThat(sqlOf(translate(body, "varchar"))).isEqualTo(body);
  }

  @Test
  void evaluatesAVolatileOperandOnce() {
    assertThat(sqlOf(translate("greatest(random(n), 1)", "integer"))).containsOnlyOnce("rand()");
  }

  @Test
  void namesTheConstructAndItsLine() {
    assertThat(refusal(translate("s\n  || word_stem(s)", "varchar")))
        .isEqualTo(
            "word_stem(s) on line 2 cannot be translated:"
                + " Spark has no function that gives the answers of word_stem");
  }

  @Test
  void refusesATypeThatTrinoDoesNotConfirm() {
    assertThat(refusal(translate("n + 1", "bigint")))
        .endsWith("Trino has the type bigint where the rules have integer");
  }

  @Test
  void refusesABodyPastTheLimitOnDepth() {
    assertThat(refusal(translate("n" + " + 1".repeat(300), "integer")))
        .endsWith("it is more than 200 levels deep");
  }

  private static String nest(String level, String innermost, int depth) {
    String sql = innermost;
    for (int i = 0; i < depth; i++) {
      sql = level.replace("%s", sql);
    }
    return sql;
  }

  /** The engine says that every query has one column, of the given type. */
  private Translation translate(String body, String type) {
    FunctionDraft draft =
        FunctionDraft.of("shop.f(s:string,n:int,x:double) string").in("trino").is(body);
    Original original =
        new Original(
            draft.name(),
            draft.metadata().definitions().get(0),
            Dialect.TRINO,
            Map.of(draft.name(), draft.metadata()));
    return new TrinoToSpark(PARSERS)
        .translate(
            original,
            probe -> {
              probes.add(probe);
              return new Result.Rows(
                  List.of(), List.of(List.of("_col0", "", "", "", type)), 0, Duration.ZERO);
            });
  }

  private static String sqlOf(Translation translation) {
    assertThat(translation).isInstanceOf(Translation.Translated.class);
    return ((Translation.Translated) translation).sql();
  }

  private static String refusal(Translation translation) {
    return ((Translation.Refused) translation).message();
  }
}
