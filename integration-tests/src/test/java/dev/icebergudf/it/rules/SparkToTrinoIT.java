package dev.icebergudf.it.rules;

import dev.icebergudf.cli.translate.totrino.SparkToTrino;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each rule from Spark to Trino, on the cases in {@code translation/spark}. */
class SparkToTrinoIT {
  private Platform platform;

  @RegisterExtension
  final BeforeEachCallback sharedEngines = context -> platform = Platform.of(context);

  @Test
  void eachRuleGivesTheAnswersOfItsOriginal() throws IOException {
    TranslationCheck.assertAll(new SparkToTrino(), "spark", platform);
  }
}
