package dev.icebergudf.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PrintableTest {
  @Test
  void spellsOutWhatWouldSteerATerminal() {
    assertThat(Printable.line("a\u001b[2J\u009b\0\u007f\r\nb\u0085\u2028\u202e\u2066"))
        .isEqualTo("a\\u001b[2J\\u009b\\u0000\\u007f\\r\\nb\\u0085\\u2028\\u202e\\u2066");
  }

  @Test
  void spellsOutWhatUtf8OrXmlCannotHold() {
    assertThat(Printable.line("\ud83d \ude00\ud83d\ude00\uffff"))
        .isEqualTo("\\ud83d \\ude00\ud83d\ude00\\uffff");
  }

  @Test
  void leavesOtherTextAlone() {
    String text = "größe\t日本語 עברית 👩\u200d🔬 '\\d+'";
    assertThat(Printable.line(text)).isEqualTo(text);
  }

  @Test
  void splitsLinesHoweverTheyEnd() {
    assertThat(Printable.lines("a\r\nb\rc\n\nd\u001b\n"))
        .containsExactly("a", "b", "c", "", "d\\u001b");
  }
}
