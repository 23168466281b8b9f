package dev.icebergudf.cli.translate;

import static dev.icebergudf.cli.translate.sql.Expressions.name;

import com.google.common.base.Ascii;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The ways in which a translation may differ from its original, where no exact rewrite exists. An
 * author accepts each by its name, and it then excuses only the calls on which it can show.
 */
public enum Difference {
  UNICODE_CASE(
      "Spark changes the case of a few letters by their context or into several, as `ß` into `SS`. Trino maps each letter to one.",
      call -> call.hasCharacter(Difference::hasSpecialCasing)),
  NAN_ORDER(
      "In Spark, NaN equals itself and is greater than any number. In Trino, a comparison with it is false, and a maximum passes over it.",
      call -> call.has(Double.class, number -> !Double.isFinite(number))),
  EMPTY_MATCH(
      "After an empty match of a regular expression, Spark steps over half of a character such as an emoji, and Trino over all of it.",
      call -> call.hasCharacter(Character::isSupplementaryCodePoint)),
  UNICODE_CLASSES(
      "Beyond ASCII, the engines may not agree on what is a letter or a digit, or on where a word ends.",
      call -> call.hasCharacter(character -> character > Ascii.MAX)),
  OVERFLOW(
      "Where a whole number does not fit its type, Spark wraps around or stops at the limit, and Trino fails.",
      call -> call.onlyOneFails() && call.hasNumberPast(Byte.MAX_VALUE)),
  DOUBLE_TEXT(
      "A few doubles with an exponent have other last digits as text. Spark on Java 17 writes 2e23 as `1.9999999999999998E23`.",
      call ->
          call.hasText("\\dE-?\\d") || call.has(Double.class, number -> Math.abs(number) >= 1e16)),
  ROUNDING_TIE(
      "A double such as 1.005 is a little off the tie that it looks like. One engine rounds it as it is, and the other as it looks.",
      call -> call.has(Double.class, number -> number.toString().matches(".*5(E.*)?"))),
  DISTANT_DATES(
      "Before the year 1 and after 9999, the engines write dates differently, and fail or wrap around at different points.",
      call ->
          call.hasTime(time -> time.getYear() <= 1 || time.getYear() >= 9999)
              || (call.hasNumberPast(1_000) && !call.bothAre(Temporal.class))),
  MICROSECONDS(
      "Trino counts the time between two timestamps in whole milliseconds, and Spark in microseconds.",
      call -> call.hasTime(time -> time.truncatedTo(ChronoUnit.MILLIS).isBefore(time))),
  REPEATED_HOUR(
      "East of Greenwich, a local time that the clocks repeat is the earlier instant in Spark, and the later one in Trino.",
      call -> call.neitherFails() && isAtClockChange(call)),
  CLOCK_CHANGE(
      "Spark takes each 24 hours of an interval for a day of the calendar, which is longer or shorter when the clocks change.",
      // It cannot show in UTC, where bodies are compared.
      call -> false),
  TIMESTAMP_TEXT(
      "The engines read the rarer forms of a timestamp differently: a time with no date, a zone such as `PST` or `GMT+1`, or more than six digits of a second.",
      call ->
          call.hasText(
              "^\\s*(T\\d|\\d{1,2}:)|:\\d[\\d.]*\\s*[^\\d.:\\s]|-\\d+ +[^\\d\\s]|:\\d+\\.\\d{7}")),
  JSON_TEXT(
      "The engines read JSON differently where it is malformed, has a key twice or single quotes, or has a number with a fraction or an exponent, whose digits may change.",
      call -> call.hasText(UnusualJson::matches)),
  SEQUENCE_LIMIT(
      "Trino fails to make a sequence, or to repeat a value, past 10,000 elements.",
      call -> call.onlyOneFails() && (call.hasNumberPast(5_000) || call.hasTime(time -> true))),
  DECIMAL_DIGITS(
      "A decimal that needs more than 38 digits may be rounded twice, so its last digit may be off by one. Trino may overflow on the way to a result that Spark can hold.",
      call ->
          call.has(BigDecimal.class, number -> number.precision() >= 19)
              || (call.neitherFails()
                  && call.has(BigDecimal.class, number -> number.scale() >= 6))),
  NESTED_NULL(
      "In Spark, a null within a list or a struct equals another. In Trino, such a comparison is null or an error.",
      Disagreement::hasNestedNull),
  UNSET_GROUP(
      "A group of a regular expression that takes no part in a match is null in Trino, and empty in Spark.",
      call -> call.original() == null || call.hasNestedNull() || call.hasText(String::isEmpty)),
  SKIPPED_HOUR(
      "Spark moves a local time that the session's clocks skip, as it formats or parses one. No time is skipped in UTC.",
      Difference::isAtClockChange),
  ZONE_NAMES(
      "Both engines take a region such as `Europe/Berlin`, `UTC` and an offset such as `+01:00`. They differ on other names of zones, such as `PST`.",
      call -> call.hasText("\\A(?!(UTC|[+-]\\d\\d:\\d\\d|[A-Z]\\w+(/[A-Z][\\w-]+)+)\\z)")),
  ISO_TEXT(
      "Trino also reads the rarer forms of ISO 8601, such as `2025-W01-2` and `2025-364`. The translation takes such text for invalid.",
      call -> call.hasText("\\A(?!\\d{4}-\\d\\d-\\d\\d(T\\d\\d:\\d\\d:\\d\\d)?\\z)[-+T]?\\d")),
  INVALID_UTF8(
      "Trino puts a replacement character for bytes that are not UTF-8, and Spark keeps them.",
      call ->
          call.hasCharacter(character -> character == 0xFFFD)
              || call.hasText("^(..)*[89a-f].(..)*$")),
  JSON_ESCAPES(
      "In JSON that it writes, Trino escapes a character such as an emoji, and Spark does not.",
      call -> call.neitherFails() && call.hasCharacter(Character::isSupplementaryCodePoint)),
  JSON_NULL(
      "Spark takes a member whose value is JSON's `null` for one that is missing.",
      call -> call.hasText(":\\s*null")),
  JSON_ORDER(
      "Trino sorts the keys of an object that it parses or casts, and Spark keeps their order.",
      call -> call.neitherFails() && call.hasText("\\{.*,.*}")),
  JSON_LAX(
      "A path in lax mode looks into the elements of an array, and takes any other value for an array of one. The translation reads it strictly.",
      call -> call.translation() == null && call.hasText("[\\[{]")),
  JSON_CAST(
      "In a cast from JSON, Trino converts a boolean or a fraction to a number and fails for a nested value. Spark does the opposite.",
      call -> call.hasText("true|false|\\d[.eE]|:\\s*[\\[{]|^\\s*-?\\d+\\s*$")),
  EMPTY_TOTAL(
      "Where there are no rows to group, Trino still gives the row of a grand total, and Spark gives none.",
      call ->
          call.original() instanceof List<?> rows
              && call.translation() instanceof List<?> fewer
              && fewer.size() < rows.size()),
  ROW_ORDER(
      "A list or a text holds its parts in the order in which rows arrive, which no engine promises.",
      Disagreement::differsOnlyInOrder),
  ROW_CHOICE(
      "Any of several rows may be taken, as by a LIMIT with no ORDER BY, and the engines need not take the same.",
      Disagreement::hasAnswersOfOneSize);

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // The predicates hold no state.
  private final Predicate<Disagreement> canShow;

  Difference(String description, Predicate<Disagreement> canShow) {
    this.description = description;
    this.canShow = canShow;
  }

  /** Takes a name as {@link #toString} gives it. */
  public static Optional<Difference> named(String name) {
    return Stream.of(values()).filter(each -> each.toString().equals(name)).findFirst();
  }

  /** Whole sentences, with code in backticks. */
  public String description() {
    return description;
  }

  /** Whether this difference can be the cause of a mismatch. */
  public boolean excuses(Disagreement mismatch) {
    return canShow.test(mismatch);
  }

  /** Its name in a source and on the command line, such as {@code unicode-case}. */
  @Override
  public String toString() {
    return Ascii.toLowerCase(name()).replace('_', '-');
  }

  /** Whether a time is one that some region's clocks skip or repeat, or a text has one at night. */
  private static boolean isAtClockChange(Disagreement call) {
    return call.hasText("\\b0?[0-3]:\\d")
        || call.hasTime(
            time ->
                ZoneId.getAvailableZoneIds().stream()
                    .anyMatch(zone -> ZoneId.of(zone).getRules().getTransition(time) != null));
  }

  private static boolean hasSpecialCasing(int letter) {
    String text = Character.toString(letter);
    return letter == 'Σ'
        || Character.toTitleCase(letter) != Character.toUpperCase(letter)
        || !text.toUpperCase(Locale.ROOT).equals(Character.toString(Character.toUpperCase(letter)))
        || !text.toLowerCase(Locale.ROOT).equals(Character.toString(Character.toLowerCase(letter)));
  }
}
