package dev.icebergudf.cli.translate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.translate.tospark.TrinoToSpark;
import dev.icebergudf.cli.translate.totrino.SparkToTrino;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the tables of {@code docs/translation-rules.md} to the code. A failure shows the new rows.
 */
class RulesPageTest {
  @Test
  void listsEachRuleFromSpark() throws IOException {
    assertThat(rowsUnder("## From Spark to Trino")).isEqualTo(rows(new SparkToTrino()));
  }

  @Test
  void listsEachRuleFromTrino() throws IOException {
    try (Parsers parsers = new Parsers(line -> {})) {
      assertThat(rowsUnder("## From Trino to Spark")).isEqualTo(rows(new TrinoToSpark(parsers)));
    }
  }

  @Test
  void describesEachDifference() throws IOException {
    assertThat(rowsUnder("## Named differences"))
        .isEqualTo(
            Stream.of(Difference.values())
                .map(each -> "| `" + each + "` | " + each.description() + " |")
                .sorted()
                .collect(joining("\n")));
  }

  private static String rows(Translator translator) {
    return translator.ruleNames().entrySet().stream()
        .map(
            family ->
                family.getValue().stream()
                    .map(name -> "`" + name.replace("|", "\\|") + "`")
                    .collect(joining(", ", "| " + family.getKey() + " | ", " |")))
        .collect(joining("\n"));
  }

  /** The first table after a heading, without its head. */
  private static String rowsUnder(String heading) throws IOException {
    return Files.readAllLines(Path.of("../docs/translation-rules.md")).stream()
        .dropWhile(line -> !line.equals(heading))
        .dropWhile(line -> !line.startsWith("|"))
        .takeWhile(line -> line.startsWith("|"))
        .skip(2)
        .collect(joining("\n"));
  }
}
