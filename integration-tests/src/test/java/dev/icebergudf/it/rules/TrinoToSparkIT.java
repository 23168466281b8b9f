package dev.icebergudf.it.rules;

import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.translate.tospark.TrinoToSpark;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each rule from Trino to Spark, on the cases in {@code translation/trino}. */
@Tag("slow")
class TrinoToSparkIT {
  private Platform platform;

  @RegisterExtension
  final BeforeEachCallback sharedEngines = context -> platform = Platform.of(context);

  @Test
  void eachRuleGivesTheAnswersOfItsOriginal() throws IOException {
    try (Parsers parsers = new Parsers(line -> {})) {
      TranslationCheck.assertAll(new TrinoToSpark(parsers), "trino", platform);
    }
  }
}
