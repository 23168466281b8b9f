package dev.icebergudf.it.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.Limits;
import dev.icebergudf.cli.translate.Original;
import dev.icebergudf.cli.translate.Translation;
import dev.icebergudf.cli.translate.totrino.SparkToTrino;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.process.EngineRelease;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.testing.FunctionDraft;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each rule from Spark to Trino, on the cases in {@code translation/spark}. */
@Tag("slow")
class SparkToTrinoIT {
  private Platform platform;

  @RegisterExtension
  final BeforeEachCallback sharedEngines = context -> platform = Platform.of(context);

  @Test
  void eachRuleGivesTheAnswersOfItsOriginal() throws IOException {
    TranslationCheck.assertAll(new SparkToTrino(), "spark", platform);
  }

  @Test
  void outputGrowsLinearlyThoughGuardsCopyTheirOperands() {
    for (String guarded :
        List.of(
            "substr(%s, n, n)",
            "lpad(%s, n, s)",
            "string(greatest(int(%s), n))",
            "regexp_extract(lower(%s), '(.)')",
            "nullif(%s, s)")) {
      int shallow = length(translate(nest(guarded, 8)));
      assertThat(length(translate(nest(guarded, 32)))).as(guarded).isLessThan(5 * shallow);
    }
  }

  @Test
  void aBodyThatNestsTooDeeplyIsRefused() {
    assertThat(translate("s" + " || s".repeat(Limits.MAX_DEPTH)))
        .isInstanceOfSatisfying(
            Translation.Refused.class,
            refused -> assertThat(refused.reason()).contains("200 levels"));
  }

  private static String nest(String pattern, int depth) {
    return depth == 0 ? "s" : pattern.formatted(nest(pattern, depth - 1));
  }

  private static int length(Translation translation) {
    assertThat(translation).isInstanceOf(Translation.Translated.class);
    return CharMatcher.whitespace()
        .removeFrom(((Translation.Translated) translation).sql())
        .length();
  }

  private Translation translate(String body) {
    Optional<Session> spark =
        platform.sessions().stream()
            .filter(each -> each.release().equals(EngineRelease.standard(Dialect.SPARK)))
            .findFirst();
    assumeTrue(spark.isPresent(), "It needs the Spark that the translator reads");
    FunctionDraft draft = FunctionDraft.of("shop.f(s:string,n:int) string").in("spark").is(body);
    FunctionMetadata function = draft.metadata();
    return new SparkToTrino()
        .translate(
            new Original(
                draft.name(),
                function.definitions().getFirst(),
                Dialect.SPARK,
                Map.of(draft.name(), function)),
            spark.get()::attempt);
  }
}
