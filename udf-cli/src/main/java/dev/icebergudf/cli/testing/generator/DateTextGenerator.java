package dev.icebergudf.cli.testing.generator;

import dev.icebergudf.cli.translate.pattern.DatePattern;
import dev.icebergudf.cli.translate.pattern.UnsupportedPatternException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Dates and times as text in a function's own patterns, and texts that narrowly miss them. */
record DateTextGenerator(List<DateTimeFormatter> formats, Generator times) implements Generator {
  /** What a cast reads, and what only some engines' casts do. */
  private static final List<String> ISO_PATTERNS =
      List.of(
          "yyyy-MM-dd",
          "yyyy-MM-dd HH:mm:ss",
          "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
          "yyyy-MM-dd HH:mm:ss.SSSSSS",
          "yyyy-MM-dd HH:mm",
          "yyyy-MM",
          "yyyyMMdd");

  private static final List<ZoneOffset> OFFSETS =
      List.of(ZoneOffset.UTC, ZoneOffset.ofHours(-8), ZoneOffset.ofHoursMinutes(5, 30));
  private static final int EDGE_TIMES = 9;

  private static final List<UnaryOperator<String>> NEAR_MISSES =
      List.of(
          text -> text.replaceAll("\\b0(\\d)", "$1"),
          text -> text.replace("29", "30"),
          text -> text.replace("02", "13"),
          text -> " " + text + " ",
          text -> text + "x",
          text -> text.replace("2024", "24"),
          text -> text.toUpperCase(Locale.ROOT),
          text -> text.substring(0, text.length() - 1));

  /** Gives nothing if the function has no pattern, and casts nothing to a date or a time. */
  static Optional<Generator> of(Hints hints) {
    List<String> patterns = new ArrayList<>();
    for (String literal : hints.literals()) {
      Optional<String> pattern =
          literal.contains("%")
              ? inJava(DatePattern::ofMySql, literal)
              : inJava(DatePattern::ofSpark, literal)
                  .or(() -> inJava(DatePattern::ofJoda, literal));
      pattern.ifPresent(patterns::add);
    }
    if (patterns.isEmpty()
        && hints.hasWord(
            "date|timestamp(_ntz|_ltz)?|(try_)?to_(date|timestamp.*)|from_iso8601.*|unix_timestamp")) {
      patterns.addAll(ISO_PATTERNS);
    }
    List<DateTimeFormatter> formats =
        patterns.stream().map(each -> DateTimeFormatter.ofPattern(each, Locale.US)).toList();
    return formats.isEmpty()
        ? Optional.empty()
        : Optional.of(new DateTextGenerator(formats, TimeGenerator.of(true, List.of())));
  }

  @Override
  public List<Object> edgeCases() {
    return Generator.alternating(formats.stream().map(this::edgeCases).toArray(List<?>[]::new));
  }

  @Override
  public Object random(Random random) {
    LocalDateTime time = (LocalDateTime) times.random(random);
    String text =
        Generator.pick(formats, random).format(time.atZone(Generator.pick(OFFSETS, random)));
    return random.nextInt(5) == 0 ? Generator.pick(NEAR_MISSES, random).apply(text) : text;
  }

  private List<Object> edgeCases(DateTimeFormatter format) {
    List<String> valid =
        times.edgeCases().stream()
            .limit(EDGE_TIMES)
            .map(time -> format.format(((LocalDateTime) time).atZone(ZoneOffset.UTC)))
            .toList();
    String leapDay = format.format(LocalDateTime.of(2024, 2, 29, 7, 5, 9).atZone(ZoneOffset.UTC));
    return Generator.alternating(
        valid, NEAR_MISSES.stream().map(miss -> miss.apply(leapDay)).toList());
  }

  /** Spark's patterns are Java's. A constant with fewer than two fields is taken for plain text. */
  private static Optional<String> inJava(Function<String, DatePattern> syntax, String literal) {
    try {
      return Optional.of(syntax.apply(literal))
          .filter(
              pattern ->
                  pattern.parts().stream().filter(DatePattern.Field.class::isInstance).count() > 1)
          .map(DatePattern::formatInSpark);
    } catch (UnsupportedPatternException noPattern) {
      return Optional.empty();
    }
  }
}
