package dev.icebergudf.cli.translate.pattern;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A pattern that formats or parses a date and a time. Every method may throw {@link
 * UnsupportedPatternException}.
 */
public final class DatePattern {
  private static final int MAX_LENGTH = 1000;

  /** A field, or the text between two. */
  public sealed interface Part {}

  public record Text(String text) implements Part {}

  /** A field, and the number of digits that it is padded to. */
  public record Field(DateField field, int width) implements Part {}

  /**
   * How to parse in the other engine. Each parser takes texts that the other refuses, so a text is
   * first put in a normal form by {@code regexp_replace(text, regex, replacement)}. One that the
   * original refuses becomes a text with no digits, which the other refuses too.
   *
   * @param pattern that of the normal form, for Spark's {@code to_timestamp} or Trino's {@code
   *     date_parse}. There is none if Trino is to read the text with a cast. With one, Trino must
   *     be given the text in lower case, since it refuses a name whose case is mixed.
   */
  public record Parsing(String regex, String replacement, Optional<String> pattern) {}

  private final DateSyntax syntax;
  private final String text;
  private final List<Part> parts;

  private DatePattern(DateSyntax syntax, String text, List<Part> parts) {
    this.syntax = syntax;
    this.text = text;
    this.parts = List.copyOf(parts);
  }

  public static DatePattern ofSpark(String pattern) {
    return of(DateSyntax.SPARK, pattern);
  }

  public static DatePattern ofJoda(String pattern) {
    return of(DateSyntax.JODA, pattern);
  }

  public static DatePattern ofMySql(String pattern) {
    return of(DateSyntax.MYSQL, pattern);
  }

  private static DatePattern of(DateSyntax syntax, String pattern) {
    if (pattern.isEmpty() || pattern.length() > MAX_LENGTH) {
      throw new UnsupportedPatternException(
          "a date pattern that is empty, or longer than " + MAX_LENGTH + " characters");
    }
    return new DatePattern(syntax, pattern, syntax.read(pattern));
  }

  public List<Part> parts() {
    return parts;
  }

  public boolean has(DateField... fields) {
    return fields().anyMatch(field -> Arrays.asList(fields).contains(field.field()));
  }

  public boolean hasTime() {
    return fields().anyMatch(field -> field.field().isTime());
  }

  public boolean hasZone() {
    return has(DateField.OFFSET, DateField.OFFSET_OR_Z);
  }

  public boolean hasFraction() {
    return has(DateField.FRACTION);
  }

  /** The pattern for Trino's {@code format_datetime}, which knows no more than milliseconds. */
  public String formatInJoda() {
    if (fields().anyMatch(field -> field.field() == DateField.FRACTION && field.width() > 3)) {
      throw new UnsupportedPatternException("more than three digits of a second in a date pattern");
    }
    return formatIn(DateSyntax.JODA);
  }

  /** The pattern for Spark's {@code date_format}. */
  public String formatInSpark() {
    return formatIn(DateSyntax.SPARK);
  }

  /** The pattern in pieces, each of which is one fraction of a second or holds none. */
  public List<DatePattern> splitAtFractions() {
    return splitAt(field -> field.field() == DateField.FRACTION);
  }

  /**
   * The pattern in pieces, each of which is one field that passes a test or holds no such field.
   */
  public List<DatePattern> splitAt(Predicate<Field> test) {
    List<DatePattern> pieces = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i) instanceof Field field && test.test(field)) {
        pieces.add(new DatePattern(syntax, text, parts.subList(start, i)));
        pieces.add(new DatePattern(syntax, text, List.of(field)));
        start = i + 1;
      }
    }
    pieces.add(new DatePattern(syntax, text, parts.subList(start, parts.size())));
    return pieces.stream().filter(piece -> !piece.parts.isEmpty()).toList();
  }

  /** How Trino parses just the texts that Spark parses by this pattern. */
  public Parsing parsingInTrino() {
    return new StrictDateParsing(this).parsing();
  }

  /** How Spark parses just the texts that Trino parses by this pattern. */
  public Parsing parsingInSpark() {
    return new LenientDateParsing(this).parsing();
  }

  DateSyntax syntax() {
    return syntax;
  }

  /** The whole pattern, as the author wrote it. */
  String text() {
    return text;
  }

  Stream<Field> fields() {
    return parts.stream().filter(Field.class::isInstance).map(Field.class::cast);
  }

  UnsupportedPatternException unsupported(Field field) {
    return new UnsupportedPatternException(
        "'" + syntax.token(field).orElseThrow() + "' in the date pattern '" + text + "'");
  }

  private String formatIn(DateSyntax other) {
    return other
        .write(parts)
        .orElseThrow(
            () ->
                unsupported(
                    fields()
                        .filter(field -> other.token(field).isEmpty())
                        .findFirst()
                        .orElseGet(() -> fields().findFirst().orElseThrow())));
  }
}
