package dev.icebergudf.cli.translate.pattern;

import dev.icebergudf.cli.translate.pattern.DatePattern.Field;
import dev.icebergudf.cli.translate.pattern.DatePattern.Parsing;
import java.util.Map;
import java.util.Optional;

/**
 * Has Spark parse as Trino does, with Joda-Time. That takes as many digits as a field can have,
 * needs only one, and never gives one back.
 */
final class LenientDateParsing extends DateParsing {
  /** A month's name is short or in full, and in lower, upper or title case. */
  private static final String MONTH_NAME =
      "(?![A-Z]?[a-z]+[A-Z]|[A-Z]{2,}[a-z])(?=(...))(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?"
          + "|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?"
          + "|dec(?:ember)?)";

  /** Trino holds offsets of up to 14 hours. */
  private static final String OFFSET = "(Z|[+-](?:0\\d|1[0-3])(?::?[0-5]\\d)?|[+-]14(?::?00)?)";

  /** The text before each field of the normal form, and Spark's token for it. */
  private static final Map<DateField, Map.Entry<String, String>> NORMAL_FORM =
      Map.ofEntries(
          Map.entry(DateField.YEAR, Map.entry("", "y")),
          Map.entry(DateField.MONTH, Map.entry("-", "M")),
          Map.entry(DateField.MONTH_NAME, Map.entry("-", "MMM")),
          Map.entry(DateField.DAY_OF_YEAR, Map.entry("-", "D")),
          Map.entry(DateField.DAY, Map.entry("-", "d")),
          Map.entry(DateField.HALF_DAY, Map.entry(" ", "a")),
          Map.entry(DateField.HOUR, Map.entry(" ", "H")),
          Map.entry(DateField.CLOCK_HOUR_OF_HALF_DAY, Map.entry(" ", "h")),
          Map.entry(DateField.MINUTE, Map.entry(":", "m")),
          Map.entry(DateField.SECOND, Map.entry(":", "s")),
          Map.entry(DateField.FRACTION, Map.entry(".", "SSS")),
          Map.entry(DateField.OFFSET, Map.entry(" ", "[XXX][XX][X]")));

  LenientDateParsing(DatePattern pattern) {
    super(pattern);
  }

  @Override
  String shape(Field field, boolean beforeNumber) {
    String keep = beforeNumber ? "+" : "";
    return switch (field.field()) {
      case YEAR ->
          capture(
              field,
              DateField.YEAR,
              "",
              2,
              "(?:\\+|(-))?(\\d{1," + yearDigits(field, beforeNumber) + "}" + keep + ")");
      case MONTH, DAY, HOUR, CLOCK_HOUR_OF_HALF_DAY, MINUTE, SECOND ->
          capture(field, "(\\d\\d?" + keep + ")");
      case DAY_OF_YEAR -> capture(field, "(\\d{1,3}" + keep + ")");
      case MONTH_NAME -> capture(field, MONTH_NAME);
      case HALF_DAY -> capture(field, "([AP]M|[ap]m)");
      case FRACTION -> capture(field, fraction(field, keep));
      case OFFSET -> capture(field, OFFSET);
      default -> throw pattern.unsupported(field);
    };
  }

  @Override
  Parsing parsing(String regex) {
    StringBuilder replacement = new StringBuilder();
    StringBuilder normal = new StringBuilder();
    captured.forEach(
        (field, reference) -> {
          Map.Entry<String, String> form = NORMAL_FORM.getOrDefault(field, Map.entry("", ""));
          String separator = normal.isEmpty() ? "" : form.getKey();
          replacement.append(separator).append(reference);
          normal.append(separator).append(form.getValue());
        });
    return new Parsing(regex, replacement.toString(), Optional.of(normal.toString()));
  }

  /** A year of more than five digits is past what a timestamp holds for the most part. */
  private int yearDigits(Field year, boolean beforeNumber) {
    // Trino reads this one pattern as it reads a date in a cast.
    boolean isBounded =
        pattern.syntax() == DateSyntax.MYSQL ? !pattern.text().equals("%Y-%m-%d") : beforeNumber;
    return isBounded ? year.width() : 5;
  }

  /** Joda-Time drops the digits after the milliseconds. */
  private String fraction(Field field, String keep) {
    int digits = pattern.syntax() == DateSyntax.MYSQL ? 9 : field.width();
    return "(\\d{1,%s}%s)".formatted(Math.min(digits, 3), keep)
        + (digits > 3 ? "\\d{0,%s}%s".formatted(digits - 3, keep) : "");
  }
}
