package dev.icebergudf.trino.inliner.ir;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.YEARS;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * The instants of one hour, day, month or year in a zone.
 *
 * @param end the first instant of the next period
 */
record CalendarPeriod(Instant start, Instant end) {
  static final List<ChronoUnit> UNITS = List.of(HOURS, DAYS, MONTHS, YEARS);

  /**
   * The period that holds a local time. It is empty if a change of the clocks skips or repeats one
   * of its ends, or falls within an hour, since its instants may then not be one range.
   */
  static Optional<CalendarPeriod> around(LocalDateTime time, ChronoUnit unit, ZoneId zone) {
    LocalDateTime start =
        switch (unit) {
          case YEARS -> time.truncatedTo(DAYS).withDayOfYear(1);
          case MONTHS -> time.truncatedTo(DAYS).withDayOfMonth(1);
          default -> time.truncatedTo(unit);
        };
    LocalDateTime end = start.plus(1, unit);
    List<ZoneOffset> first = zone.getRules().getValidOffsets(start);
    List<ZoneOffset> last = zone.getRules().getValidOffsets(end);
    return first.size() != 1 || last.size() != 1 || (unit == HOURS && !first.equals(last))
        ? Optional.empty()
        : Optional.of(
            new CalendarPeriod(start.toInstant(first.getFirst()), end.toInstant(last.getFirst())));
  }
}
