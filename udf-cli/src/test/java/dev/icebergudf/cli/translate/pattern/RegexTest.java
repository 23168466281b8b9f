package dev.icebergudf.cli.translate.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.jcodings.specific.NonStrictUTF8Encoding;
import io.airlift.joni.Option;
import io.airlift.joni.Region;
import io.airlift.joni.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Joni is run here as Trino runs it, and Java's matcher as Spark does. */
class RegexTest {
  private static final List<String> TOKENS =
      List.of(
          ("a b s K 1 - é 😀 . . ^ ^ $ $ \\A \\z \\Z \\b \\B \\d \\w \\W \\s \\S \\h \\v \\n \\r \\."
                  + " \\xe9 \\u00e9 \\p{L} \\p{Alpha} \\P{Digit} \\p{Punct} [a-c] [^a] [\\w-.] [a-c-e]"
                  + " [^\\s,] [k-t-] [\\p{Upper}-] [[:alpha:]] * + ? *? ++ {2} {1,2} | | ( ( ( ) ) ) )"
                  + " (?: (?= (?! (?<= (?<! (?> (?i: (?i) (?m) (?s) (?d) (?-i) \\1 \\Q.\\E")
              .split(" ", -1));
  private static final List<String> ASCII =
      List.of("a", "a", "b", "A", "s", "k", "1", "-", ".", " ", "\n", "\r", "\r\n");
  private static final List<String> BEYOND_ASCII =
      List.of("é", "É", "😀", "ß", "\u017f", "\u212a", "\u0085", "\u2028", "\u00a0");

  @Test
  void generatedPatternsOfSparkMatchAlikeInTrino() {
    assertThat(compare(Regex::ofSpark)).isGreaterThan(1000);
  }

  @Test
  void generatedPatternsOfTrinoMatchAlikeInSpark() {
    assertThat(compare(Regex::ofTrino)).isGreaterThan(1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[^0-9]+", "^(\\d{3})-(\\w+)\\z", "(?i)error", "(?<year>\\d+)(?=px)"})
  void whatMeansTheSameStaysAsItIs(String pattern) {
    assertThat(Regex.ofSpark(pattern).forTrino()).isEqualTo(pattern);
    assertThat(Regex.ofTrino(pattern).forSpark()).isEqualTo(pattern);
    assertThat(Regex.ofTrino(pattern).differsBeyondAscii()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "(?x)a b; the flags (?x)",
        "(?<=a+)b; a lookbehind of varying length",
        "[a&&[^b]]; a set within a set",
        "(a*)*; a repetition of what may be empty",
        "a\\G; '\\G'",
        "\\p{IsLatin}; the class \\p{IsLatin}",
        "(a; a bracket that is not closed"
      })
  void namesWhatItRefuses(String pattern, String construct) {
    assertThatThrownBy(() -> Regex.ofSpark(pattern))
        .isInstanceOf(UnsupportedPatternException.class)
        .hasMessage(construct + " in a regular expression");
  }

  @Test
  void checksAReplacement() {
    Regex regex = Regex.ofTrino("(?<first>a)(b)");
    assertThat(regex.replacement("${first}$2\\$")).isEqualTo("${first}$2\\$");
    assertThatThrownBy(() -> regex.replacement("$3")).hasMessage("'$3' in a replacement");
    assertThatThrownBy(() -> regex.replacement("a$")).hasMessage("'$' in a replacement");
  }

  @Test
  void knowsAPlainText() {
    assertThat(Regex.ofSpark(Regex.quote("a.|b")).literal()).contains("a.|b");
    assertThat(Regex.ofSpark("a|b").literal()).isEmpty();
  }

  /** Returns how many patterns were taken. */
  private static int compare(Function<String, Regex> reader) {
    Random random = new Random(1);
    int taken = 0;
    for (int i = 0; i < 5000; i++) {
      String pattern = draw(TOKENS, 1 + random.nextInt(6), random);
      Regex regex;
      try {
        regex = reader.apply(pattern);
      } catch (UnsupportedPatternException refused) {
        continue;
      }
      taken++;
      compare(regex, random);
    }
    return taken;
  }

  private static void compare(Regex regex, Random random) {
    Pattern java = Pattern.compile(regex.forSpark());
    byte[] bytes = regex.forTrino().getBytes(UTF_8);
    io.airlift.joni.Regex joni =
        new io.airlift.joni.Regex(
            bytes, 0, bytes.length, Option.DEFAULT, NonStrictUTF8Encoding.INSTANCE, Syntax.Java);
    List<String> alphabet = new ArrayList<>(ASCII);
    alphabet.addAll(regex.differsBeyondAscii() ? List.of() : BEYOND_ASCII);
    alphabet.removeIf(character -> character.equals("😀") && regex.canSplitCharacter());
    for (int i = 0; i < 25; i++) {
      String text = draw(alphabet, random.nextInt(5), random);
      assertThat(matches(joni, text))
          .as("%s and %s on %s", regex.forTrino(), regex.forSpark(), text.chars().boxed().toList())
          .isEqualTo(matches(java, text));
    }
  }

  private static List<String> matches(Pattern pattern, String text) {
    List<String> found = new ArrayList<>();
    Matcher matcher = pattern.matcher(text);
    while (matcher.find()) {
      for (int group = 0; group <= matcher.groupCount(); group++) {
        found.add(
            matcher.start(group) < 0
                ? "unset"
                : text.substring(0, matcher.start(group)) + "|" + matcher.group(group));
      }
    }
    return found;
  }

  private static List<String> matches(io.airlift.joni.Regex pattern, String text) {
    List<String> found = new ArrayList<>();
    byte[] bytes = text.getBytes(UTF_8);
    io.airlift.joni.Matcher matcher = pattern.matcher(bytes);
    int from = 0;
    while (from <= bytes.length && matcher.search(from, bytes.length, Option.DEFAULT) >= 0) {
      Region region = matcher.getEagerRegion();
      for (int group = 0; group < region.numRegs; group++) {
        int start = region.beg[group];
        found.add(
            start < 0
                ? "unset"
                : new String(bytes, 0, start, UTF_8)
                    + "|"
                    + new String(bytes, start, region.end[group] - start, UTF_8));
      }
      from = matcher.getEnd();
      if (from == matcher.getBegin()) {
        do {
          from++;
        } while (from < bytes.length && (bytes[from] & 0xc0) == 0x80);
      }
    }
    return found;
  }

  private static String draw(List<String> pieces, int count, Random random) {
    return Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
        .limit(count)
        .collect(joining());
  }
}
