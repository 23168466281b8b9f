package dev.icebergudf.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.engine.match.FieldOrder;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReorderedNamesTest {
  @ParameterizedTest
  @CsvSource({
    "a b, B a, true",
    "a b c, ? a c, true",
    "a b, A b, false",
    "a b, x y, false",
    "a b, a a, false"
  })
  void namesAreOutOfOrderOnlyIfOneMissesItsOwnPlace(String declared, String given, boolean found) {
    assertThat(FieldOrder.differs(List.of(given.split(" ")), List.of(declared.split(" "))))
        .isEqualTo(found);
  }
}
