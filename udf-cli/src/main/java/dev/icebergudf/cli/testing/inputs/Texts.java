package dev.icebergudf.cli.testing.inputs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Strings. */
final class Texts implements Domain {
  private static final List<String> EDGES =
      List.of(
          "abc",
          "",
          "1",
          " ",
          "Hello World",
          "é",
          " a ",
          "-1.5",
          "a,b,,c",
          "😀",
          "a\tb\n",
          "007",
          "A",
          "日本語",
          "Straße",
          "\t",
          "it's",
          "a\\b",
          "50%_off",
          "a.b",
          "a/b-c",
          "2024-02-29",
          "true",
          "card 4111",
          "ada@example.com",
          "abcdefghij".repeat(30));

  private static final List<String> CHARACTERS =
      characters("aabcdeeszABZ00129   .,-_/@:#$%*+?([{\"'\\éñ日😀");

  private final List<String> written;
  private final List<Object> landmarks;

  Texts(List<String> literals) {
    written = literals;
    List<String> suggested = new ArrayList<>(literals);
    for (String literal : literals) {
      // What it would match as a LIKE pattern, and some near misses.
      suggested.add(literal.replace("%", "ab").replace('_', 'c'));
      suggested.add("a" + literal + "b");
      suggested.add(literal.toLowerCase(Locale.ROOT));
      suggested.add(literal + " ");
    }
    landmarks = Domain.alternating(EDGES, suggested);
  }

  @Override
  public List<Object> landmarks() {
    return landmarks;
  }

  @Override
  public Object random(Random random) {
    if (!written.isEmpty() && random.nextInt(3) == 0) {
      // A literal with one place changed, such as an address that is not quite valid.
      List<String> text = new ArrayList<>(characters(Domain.pick(written, random)));
      int place = random.nextInt(text.size() + 1);
      text.subList(place, Math.min(text.size(), place + random.nextInt(3))).clear();
      text.add(place, Domain.pick(random.nextInt(4) == 0 ? written : CHARACTERS, random));
      return String.join("", text);
    }
    List<String> alphabet = random.nextInt(5) == 0 ? characters("0123456789") : CHARACTERS;
    return Stream.generate(() -> Domain.pick(alphabet, random))
        .limit(1 + random.nextInt(10))
        .collect(joining());
  }

  @Override
  public List<Object> simpler(Object value) {
    return Shrinking.parts(characters((String) value)).stream()
        .<Object>map(part -> String.join("", part))
        .toList();
  }

  private static List<String> characters(String text) {
    return text.codePoints().mapToObj(Character::toString).toList();
  }
}
