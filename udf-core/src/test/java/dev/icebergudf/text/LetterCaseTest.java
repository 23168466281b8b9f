package dev.icebergudf.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LetterCaseTest {
  @ParameterizedTest
  @CsvSource({"Vat, vAT", "MÜLLER, müller", "İl, il", "İl, i\u0307l", "ΟΔΟΣ, οδοσ", "ΟΔΟΣ, οδος"})
  void namesThatAnEngineConfusesAreAlike(String one, String other) {
    assertThat(one.equalsIgnoreCase(other) || one.toLowerCase(Locale.ROOT).equals(other)).isTrue();
    assertThat(LetterCase.matches(one, other)).isTrue();
    assertThat(LetterCase.IGNORED.compare(one, other)).isZero();
  }

  @Test
  void otherNamesAreNot() {
    assertThat(LetterCase.matches("müller", "muller")).isFalse();
    assertThat(LetterCase.matches("ß", "ss")).isFalse();
    assertThat(LetterCase.matches(List.of("a", "B"), List.of("A", "b"))).isTrue();
    assertThat(LetterCase.matches(List.of("a", "b"), List.of("a.b"))).isFalse();
  }
}
