package dev.icebergudf.cli.translate.pattern;

import dev.icebergudf.cli.translate.pattern.DatePattern.Field;
import dev.icebergudf.cli.translate.pattern.DatePattern.Parsing;
import java.util.Optional;

/**
 * Has Trino parse as Spark does, with {@code java.time}. That wants a field of two letters to have
 * two digits, and takes one of a single letter with any number of zeros before it.
 */
final class StrictDateParsing extends DateParsing {
  private static final String SHORT_MONTH = "([A-Za-z]{3})";

  private static final String FULL_MONTH =
      "((?i:january|february|march|april|may|june|july|august|september|october|november"
          + "|december))";

  StrictDateParsing(DatePattern pattern) {
    super(pattern);
  }

  @Override
  String shape(Field field, boolean beforeNumber) {
    int width = field.width();
    return switch (field.field()) {
      case YEAR -> capture(field, width == 4 ? "(-?\\d{4})" : number(field, 4, beforeNumber));
      case YEAR_OF_CENTURY -> capture(field, DateField.YEAR, "20", 1, "(\\d\\d)");
      case MONTH, DAY, HOUR, CLOCK_HOUR_OF_HALF_DAY, MINUTE, SECOND ->
          capture(field, width == 2 ? "(\\d\\d)" : number(field, 2, beforeNumber));
      case DAY_OF_YEAR -> capture(field, width == 3 ? "(\\d{3})" : number(field, 3, beforeNumber));
      case MONTH_NAME -> capture(field, width == 3 ? SHORT_MONTH : FULL_MONTH);
      case HALF_DAY -> capture(field, "([AaPp][Mm])");
      case FRACTION ->
          capture(
              field,
              "(\\d{1,%s})".formatted(Math.min(width, 6))
                  + (width > 6 ? "\\d{0,%s}".formatted(width - 6) : ""));
      case OFFSET, OFFSET_OR_Z ->
          capture(
              field,
              DateField.OFFSET,
              "",
              1,
              (field.field() == DateField.OFFSET ? "(" : "([Zz]|")
                  + (width == 3 ? "[+-]\\d\\d:\\d\\d)" : "[+-]\\d{4})"));
      default -> throw pattern.unsupported(field);
    };
  }

  @Override
  Parsing parsing(String regex) {
    boolean casts =
        !(has(DateField.MONTH_NAME)
            || has(DateField.DAY_OF_YEAR)
            || has(DateField.CLOCK_HOUR_OF_HALF_DAY)
            || pattern.fields().anyMatch(f -> f.field() == DateField.YEAR && f.width() < 4));
    // A cast keeps microseconds and reads an offset, and date_parse does neither.
    Optional<Field> lost =
        pattern
            .fields()
            .filter(
                field ->
                    field.field().compareTo(DateField.OFFSET) >= 0
                        || (field.field() == DateField.FRACTION && field.width() > 3))
            .findFirst();
    if (!casts && lost.isPresent()) {
      throw pattern.unsupported(lost.get());
    }
    Form form = new Form();
    form.add("", DateField.YEAR, "%Y", "1970");
    if (has(DateField.DAY_OF_YEAR)) {
      form.add("-", DateField.DAY_OF_YEAR, "%j", "");
    } else {
      boolean isNamed = has(DateField.MONTH_NAME);
      form.add("-", isNamed ? DateField.MONTH_NAME : DateField.MONTH, isNamed ? "%b" : "%m", "1");
      form.add("-", DateField.DAY, "%d", "1");
    }
    if (pattern.hasTime()) {
      addTime(form);
    }
    return new Parsing(
        regex,
        form.replacement.toString(),
        Optional.of(form.specifiers.toString()).filter(specifiers -> !casts));
  }

  private void addTime(Form form) {
    boolean isHalf = has(DateField.CLOCK_HOUR_OF_HALF_DAY);
    form.add(
        " ", isHalf ? DateField.CLOCK_HOUR_OF_HALF_DAY : DateField.HOUR, isHalf ? "%h" : "%H", "0");
    form.add(":", DateField.MINUTE, "%i", "0");
    form.add(":", DateField.SECOND, "%s", "0");
    if (has(DateField.FRACTION)) {
      form.add(".", DateField.FRACTION, "%f", "");
    }
    if (has(DateField.HALF_DAY)) {
      form.add(" ", DateField.HALF_DAY, "%p", "");
    }
    if (has(DateField.OFFSET)) {
      form.add(" ", DateField.OFFSET, "", "");
    }
  }

  /** The shape of a number that has no fixed width. */
  private String number(Field field, int digits, boolean beforeNumber) {
    if (beforeNumber) {
      throw pattern.unsupported(field);
    }
    return (field.width() == 1 ? "0*" : "") + "(\\d{%s,%s})".formatted(field.width(), digits);
  }

  /** The normal form, as a replacement and as a pattern for {@code date_parse}. */
  private final class Form {
    final StringBuilder replacement = new StringBuilder();
    final StringBuilder specifiers = new StringBuilder();

    void add(String separator, DateField field, String specifier, String fallback) {
      replacement.append(separator).append(reference(field).orElse(fallback));
      specifiers.append(separator).append(specifier);
    }
  }
}
