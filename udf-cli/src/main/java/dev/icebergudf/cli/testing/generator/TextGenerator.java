package dev.icebergudf.cli.testing.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Strings.
 *
 * @param formats generators of the kinds of text that the function seems to read
 */
record TextGenerator(List<String> literals, List<Generator> formats, List<Object> edgeCases)
    implements Generator {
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
          "a\r\nb",
          "İstanbul ΟΔΟΣ",
          "\u2003a\u00a0",
          "١٢",
          "abcdefghij".repeat(30));

  private static final List<String> CHARACTERS =
      characters("aabcdeeszABZ00129   .,-_/@:#$%*+?([{\"'\\éñ日😀");

  private static final List<String> WORDS =
      List.of("a", "b", "Ada", "van", "X1", "7", "42", "2024", "", " ", "é");

  static Generator of(Hints hints) {
    List<String> literals = hints.literals();
    List<String> suggested = new ArrayList<>(literals);
    for (String literal : literals) {
      // What it would match as a LIKE pattern, and some near misses.
      suggested.add(literal.replace("%", "ab").replace('_', 'c'));
      suggested.add("a" + literal + "b");
      suggested.add(literal.toLowerCase(Locale.ROOT));
      suggested.add(literal + " ");
    }
    List<Generator> formats = TextFormats.of(hints);
    List<Object> formatted =
        Generator.alternating(formats.stream().map(Generator::edgeCases).toArray(List<?>[]::new));
    return new TextGenerator(literals, formats, Generator.alternating(formatted, EDGES, suggested));
  }

  @Override
  public Object random(Random random) {
    if (!formats.isEmpty() && random.nextBoolean()) {
      String text = (String) Generator.pick(formats, random).random(random);
      return random.nextInt(4) == 0 ? changeOnePlace(text, random) : text;
    }
    if (!literals.isEmpty() && random.nextBoolean()) {
      String literal = Generator.pick(literals, random);
      return switch (random.nextInt(3)) {
        case 0 -> changeOnePlace(literal, random);
        case 1 -> sameShape(literal, random);
        default -> separated(random);
      };
    }
    List<String> alphabet = random.nextInt(5) == 0 ? characters("0123456789") : CHARACTERS;
    return Stream.generate(() -> Generator.pick(alphabet, random))
        .limit(1 + random.nextInt(10))
        .collect(joining());
  }

  /** A part of the other argument, as a function that searches text needs. */
  @Override
  public Object near(Object value, Random random) {
    List<String> text = characters((String) value);
    int start = random.nextInt(text.size() + 1);
    return random.nextInt(3) == 0
        ? value
        : String.join(
            "", text.subList(start, Math.min(text.size(), start + 1 + random.nextInt(3))));
  }

  @Override
  public Optional<Object> valueLike(Object constant) {
    return Optional.of(constant).filter(String.class::isInstance);
  }

  @Override
  public Object vary(Object value, Random random) {
    String text = (String) value;
    return random.nextBoolean() ? sameShape(text, random) : changeOnePlace(text, random);
  }

  @Override
  public List<Object> shrink(Object value) {
    return Generator.parts(characters((String) value)).stream()
        .<Object>map(part -> String.join("", part))
        .toList();
  }

  /** Such as an address that is not quite valid. */
  private String changeOnePlace(String original, Random random) {
    List<String> text = new ArrayList<>(characters(original));
    int place = random.nextInt(text.size() + 1);
    text.subList(place, Math.min(text.size(), place + random.nextInt(3))).clear();
    boolean takesLiteral = !literals.isEmpty() && random.nextInt(4) == 0;
    text.add(place, Generator.pick(takesLiteral ? literals : CHARACTERS, random));
    return String.join("", text);
  }

  /** Other digits in a few places, so that one valid argument of a test gives many. */
  private static String sameShape(String original, Random random) {
    return Pattern.compile("[0-9]")
        .matcher(original)
        .replaceAll(digit -> random.nextInt(3) == 0 ? String.valueOf(random.nextInt(10)) : "$0");
  }

  /** Words with the function's constants between them, as it may split on those. */
  private String separated(Random random) {
    List<String> separators =
        List.of(Generator.pick(literals, random), Generator.pick(literals, random));
    StringBuilder text = new StringBuilder(Generator.pick(WORDS, random));
    for (int i = random.nextInt(5); i >= 0; i--) {
      text.append(separators.get(i % 2)).append(Generator.pick(WORDS, random));
    }
    return text.toString();
  }

  private static List<String> characters(String text) {
    return text.codePoints().mapToObj(Character::toString).toList();
  }
}
