package dev.icebergudf.cli.testing.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultRulesTest {
  @ParameterizedTest
  @CsvSource({
    "a b, B a, true",
    "a b c, ? a c, true",
    "a b, A b, false",
    "a b, x y, false",
    "a b, a a, false",
    "a b, b a c, false"
  })
  void namesAreOutOfOrderOnlyIfOneMissesItsOwnPlace(String declared, String given, boolean found) {
    assertThat(
            ColumnOrder.mismatch("they", List.of(declared.split(" ")), List.of(given.split(" ")))
                .isPresent())
        .isEqualTo(found);
  }
}
