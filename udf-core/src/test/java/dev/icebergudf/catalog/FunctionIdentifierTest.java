package dev.icebergudf.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionIdentifierTest {
  @Test
  void readsLevelsAndQuotes() {
    assertThat(FunctionIdentifier.parse("fin.eu.vat"))
        .isEqualTo(new FunctionIdentifier(List.of("fin", "eu"), "vat"));
    assertThat(FunctionIdentifier.parse("\"v1.2\".\"say \"\"hi\"\"\""))
        .isEqualTo(new FunctionIdentifier(List.of("v1.2"), "say \"hi\""));
  }

  @Test
  void quotesOnlyWhatNeedsIt() {
    assertThat(new FunctionIdentifier(List.of("v1.2", "My Sales"), "é"))
        .hasToString("\"v1.2\".My Sales.é");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''       | a level is empty
      a..b     | a level is empty
      a.b.     | a level is empty
      a."b     | not closed
      a."b""   | not closed
      a.b"c"   | whole level
      "a"b.c   | whole level
      vat      | expected namespace.name
      """)
  void refusesMalformedNames(String text, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FunctionIdentifier.parse(text))
        .withMessageContainingAll("'" + text + "'", reason);
  }

  @Property(seed = "1", tries = 300)
  void anyLevelsSurviveTheDottedForm(
      @ForAll @Size(min = 1, max = 4)
          List<@Chars({'a', '.', '"', ' '}) @StringLength(max = 4) String> levels) {
    assertThat(DottedNames.parse(DottedNames.format(levels))).isEqualTo(levels);
  }
}
