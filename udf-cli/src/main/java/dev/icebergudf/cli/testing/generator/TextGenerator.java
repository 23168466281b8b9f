package dev.icebergudf.cli.testing.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Strings. */
record TextGenerator(List<String> literals, List<Object> edgeCases) implements Generator {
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

  static Generator of(List<String> literals) {
    List<String> suggested = new ArrayList<>(literals);
    for (String literal : literals) {
      // What it would match as a LIKE pattern, and some near misses.
      suggested.add(literal.replace("%", "ab").replace('_', 'c'));
      suggested.add("a" + literal + "b");
      suggested.add(literal.toLowerCase(Locale.ROOT));
      suggested.add(literal + " ");
    }
    return new TextGenerator(literals, Generator.alternating(EDGES, suggested));
  }

  @Override
  public Object random(Random random) {
    if (!literals.isEmpty() && random.nextInt(3) == 0) {
      // A literal with one place changed, such as an address that is not quite valid.
      List<String> text = new ArrayList<>(characters(Generator.pick(literals, random)));
      int place = random.nextInt(text.size() + 1);
      text.subList(place, Math.min(text.size(), place + random.nextInt(3))).clear();
      text.add(place, Generator.pick(random.nextInt(4) == 0 ? literals : CHARACTERS, random));
      return String.join("", text);
    }
    List<String> alphabet = random.nextInt(5) == 0 ? characters("0123456789") : CHARACTERS;
    return Stream.generate(() -> Generator.pick(alphabet, random))
        .limit(1 + random.nextInt(10))
        .collect(joining());
  }

  @Override
  public List<Object> shrink(Object value) {
    return Generator.parts(characters((String) value)).stream()
        .<Object>map(part -> String.join("", part))
        .toList();
  }

  private static List<String> characters(String text) {
    return text.codePoints().mapToObj(Character::toString).toList();
  }
}
