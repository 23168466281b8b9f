package dev.icebergudf.it.rules;

import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.translate.tospark.TrinoToSpark;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each rule from Trino to Spark, on the cases in {@code translation/trino}. */
class TrinoToSparkIT {
  private Platform platform;

  @RegisterExtension
  final BeforeEachCallback sharedEngines = context -> platform = Platform.of(context);

  @Test
  void eachRuleGivesTheAnswersOfItsOriginal() throws IOException {
    try (Parsers parsers = new Parsers(System.err::println)) {
      TranslationCheck.assertAll(new TrinoToSpark(parsers), "trino", platform);
    }
  }
}
