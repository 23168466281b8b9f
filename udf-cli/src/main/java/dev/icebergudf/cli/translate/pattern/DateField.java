package dev.icebergudf.cli.translate.pattern;

/** What a letter of a date pattern stands for. */
public enum DateField {
  YEAR,
  /** The last two digits of the year. */
  YEAR_OF_CENTURY,
  /** The year that the ISO week belongs to. */
  WEEK_YEAR,
  QUARTER,
  MONTH,
  /** Short at a width of 3, and in full at 4. */
  MONTH_NAME,
  /** The ISO week. */
  WEEK,
  DAY_OF_YEAR,
  DAY,
  /** From 1 for Monday. */
  WEEKDAY,
  /** Short at a width of 3, and in full at 4. */
  WEEKDAY_NAME,
  /** AM or PM. */
  HALF_DAY,
  /** From 0 to 23. */
  HOUR,
  /** From 1 to 24. */
  CLOCK_HOUR,
  /** From 0 to 11. */
  HOUR_OF_HALF_DAY,
  /** From 1 to 12. */
  CLOCK_HOUR_OF_HALF_DAY,
  MINUTE,
  SECOND,
  /** As many digits of the second as the width says. */
  FRACTION,
  /** Such as {@code +0100} at a width of 2, and {@code +01:00} at 3. */
  OFFSET,
  /** The same, but {@code Z} for UTC. */
  OFFSET_OR_Z;

  boolean isTime() {
    return compareTo(HALF_DAY) >= 0;
  }

  boolean isNumber() {
    return switch (this) {
      case MONTH_NAME, WEEKDAY_NAME, HALF_DAY, OFFSET, OFFSET_OR_Z -> false;
      default -> true;
    };
  }
}
