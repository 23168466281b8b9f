package dev.icebergudf.cli.translate.pattern;

import dev.icebergudf.cli.translate.pattern.DatePattern.Field;
import dev.icebergudf.cli.translate.pattern.DatePattern.Parsing;
import dev.icebergudf.cli.translate.pattern.DatePattern.Part;
import dev.icebergudf.cli.translate.pattern.DatePattern.Text;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a date pattern into a regular expression that captures the fields of a valid text. */
abstract sealed class DateParsing permits LenientDateParsing, StrictDateParsing {
  final DatePattern pattern;

  /** What stands for each field in a replacement, such as {@code $2}. */
  final Map<DateField, String> captured = new EnumMap<>(DateField.class);

  private int groups;

  DateParsing(DatePattern pattern) {
    this.pattern = pattern;
  }

  /**
   * The regular expression for a field.
   *
   * @param beforeNumber whether a number follows with no text between
   */
  abstract String shape(Field field, boolean beforeNumber);

  /** Writes the normal form from the captured fields. */
  abstract Parsing parsing(String regex);

  final Parsing parsing() {
    StringBuilder regex = new StringBuilder("(?s)^");
    List<Part> parts = pattern.parts();
    for (int i = 0; i < parts.size(); i++) {
      boolean beforeNumber =
          i + 1 < parts.size() && parts.get(i + 1) instanceof Field next && next.field().isNumber();
      regex.append(
          parts.get(i) instanceof Field field
              ? shape(field, beforeNumber)
              : inAnyCase(((Text) parts.get(i)).text()));
    }
    checkFieldsAgree();
    return parsing(regex.append("\\z|.+").toString());
  }

  /** Notes the next groups as those of a field, after a constant prefix, and returns the shape. */
  final String capture(Field field, DateField as, String prefix, int count, String shape) {
    StringBuilder reference = new StringBuilder(prefix);
    for (int i = 0; i < count; i++) {
      reference.append('$').append(++groups);
    }
    if (captured.put(as, reference.toString()) != null) {
      throw pattern.unsupported(field);
    }
    return shape;
  }

  final String capture(Field field, String shape) {
    return capture(field, field.field(), "", 1, shape);
  }

  final boolean has(DateField field) {
    return captured.containsKey(field);
  }

  final Optional<String> reference(DateField field) {
    return Optional.ofNullable(captured.get(field));
  }

  /** Both engines match the text between fields in any letter case. */
  private static String inAnyCase(String text) {
    StringBuilder regex = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              String lower = Character.toString(Character.toLowerCase(c));
              String upper = Character.toString(Character.toUpperCase(c));
              regex.append(lower.equals(upper) ? Regex.quote(lower) : "[" + upper + lower + "]");
            });
    return regex.toString();
  }

  /** The engines fill in a missing field, and settle two that overlap, in unlike ways. */
  private void checkFieldsAgree() {
    boolean hasMonth = has(DateField.MONTH) || has(DateField.MONTH_NAME);
    boolean hasHour = has(DateField.HOUR) || has(DateField.CLOCK_HOUR_OF_HALF_DAY);
    if ((has(DateField.MONTH) && has(DateField.MONTH_NAME))
        || (has(DateField.HOUR) && has(DateField.CLOCK_HOUR_OF_HALF_DAY))
        || (has(DateField.DAY_OF_YEAR) && hasMonth)
        || ((hasMonth || has(DateField.DAY_OF_YEAR)) && !has(DateField.YEAR))
        || (has(DateField.DAY) && !hasMonth)
        || (has(DateField.HALF_DAY) && !has(DateField.CLOCK_HOUR_OF_HALF_DAY))
        || (has(DateField.MINUTE) && !hasHour)
        || (has(DateField.SECOND) && !has(DateField.MINUTE))
        || (has(DateField.FRACTION) && !has(DateField.SECOND))
        || !(has(DateField.YEAR) || hasHour)) {
      throw new UnsupportedPatternException(
          "parsing by the date pattern '"
              + pattern.text()
              + "', whose fields overlap or leave a gap");
    }
  }
}
