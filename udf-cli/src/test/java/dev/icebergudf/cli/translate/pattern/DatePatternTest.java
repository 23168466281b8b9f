package dev.icebergudf.cli.translate.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.cli.translate.pattern.DatePattern.Parsing;
import org.junit.jupiter.api.Test;

class DatePatternTest {
  @Test
  void writesEachLanguageInAnother() {
    assertThat(DatePattern.ofMySql("%W, %e %M %Y at %r, 100%%").formatInSpark())
        .isEqualTo("EEEE, d MMMM yyyy' at 'hh:mm:ss a, 100%");
    assertThat(DatePattern.ofJoda("YYYY-MM-dd'T'HH:mmZZ").formatInSpark())
        .isEqualTo("yyyy-MM-dd'T'HH:mmxxx");
    assertThat(DatePattern.ofSpark("h 'o''clock' a").formatInJoda()).isEqualTo("h' o''clock 'a");
  }

  @Test
  void splitsAtFractions() {
    assertThat(DatePattern.ofSpark("ss.SSSSSS a").splitAtFractions())
        .map(DatePattern::formatInSpark)
        .containsExactly("ss.", "SSSSSS", " a");
  }

  @Test
  void normalFormHoldsOnlyWhatSparkTakes() {
    Parsing parsing = DatePattern.ofSpark("dd/MM/yy").parsingInTrino();
    assertThat(normal(parsing, "01/02/24")).isEqualTo("2024-02-01");
    assertThat(normal(parsing, "1/2/24")).isEqualTo("20--");
  }

  @Test
  void normalFormHoldsOnlyWhatTrinoTakes() {
    Parsing parsing = DatePattern.ofMySql("%Y%m%d").parsingInSpark();
    assertThat(parsing.pattern()).contains("y-M-d");
    assertThat(normal(parsing, "2024115")).isEqualTo("2024-11-5");
    assertThat(normal(parsing, "202411")).isEqualTo("--");
  }

  @Test
  void namesWhatItRefuses() {
    assertThatThrownBy(() -> DatePattern.ofSpark("yyyy[-MM]")).hasMessage("'[' in a date pattern");
    assertThatThrownBy(() -> DatePattern.ofMySql("%D")).hasMessage("'%D' in a date pattern");
    assertThatThrownBy(() -> DatePattern.ofJoda("xxxx-ww").formatInSpark())
        .hasMessage("'xxxx' in the date pattern 'xxxx-ww'");
    assertThatThrownBy(() -> DatePattern.ofJoda("MM-dd").parsingInSpark())
        .hasMessageContaining("leave a gap");
  }

  private static String normal(Parsing parsing, String text) {
    return text.replaceAll(parsing.regex(), parsing.replacement());
  }
}
