package dev.icebergudf.cli.testing.generator;

import com.google.common.base.Splitter;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Dates, or timestamps. */
record TimeGenerator(boolean withTime, List<Object> edgeCases) implements Generator {
  static final LocalDate ORDINARY = LocalDate.of(2025, 1, 15);

  // Month ends, leap days, a day in the last year's week 53, one that the Julian calendar lacks,
  // and limits.
  private static final List<LocalDate> DAYS =
      Stream.of(
              ORDINARY.toString(),
              "2024-02-29",
              "2024-01-31",
              "2024-12-31",
              "2025-01-01",
              "2023-02-28",
              "1970-01-01",
              "9999-12-31",
              "0001-01-01",
              "2024-03-31",
              "2024-04-30",
              "2021-01-03",
              "1969-12-31",
              "2000-02-29",
              "1900-03-01",
              "1582-10-10")
          .map(LocalDate::parse)
          .toList();

  private static final List<LocalTime> HOURS =
      Stream.of("12:00", "00:00", "23:59:59.999999", "01:02:03.5").map(LocalTime::parse).toList();

  /** Month ends of each length, leap days, and days a month or a year from them. */
  private static final List<String> PAIRS =
      List.of(
          "2024-01-31 2024-02-29",
          "2023-01-31 2023-02-28",
          "2024-02-29 2025-02-28",
          "2024-02-29 2024-03-31",
          "2024-03-31 2024-04-30",
          "2024-01-30 2024-02-29",
          "2023-02-28 2023-03-28",
          "2024-02-29 2028-02-29",
          "2024-02-29 2025-03-01",
          "2024-12-31 2025-01-01",
          "2024-04-30 2024-05-30",
          "2000-06-15 2025-06-14");

  /** Pairs of times in both orders. The later day has an earlier hour in every other one. */
  static List<List<LocalDateTime>> pairs() {
    List<List<LocalDateTime>> pairs = new ArrayList<>();
    for (int i = 0; i < PAIRS.size(); i++) {
      List<LocalDate> days =
          Splitter.on(' ').splitToStream(PAIRS.get(i)).map(LocalDate::parse).toList();
      LocalDateTime from = days.get(0).atTime(HOURS.get(0));
      LocalDateTime to = days.get(1).atTime(HOURS.get(i % 2));
      pairs.add(List.of(from, to));
      pairs.add(List.of(to, from));
    }
    return pairs;
  }

  static Generator of(boolean withTime, List<String> literals) {
    List<LocalDateTime> edges = new ArrayList<>();
    for (int shift = 0; shift < HOURS.size(); shift++) {
      for (int i = 0; i < DAYS.size(); i++) {
        edges.add(DAYS.get(i).atTime(HOURS.get((i + shift) % HOURS.size())));
      }
    }
    List<LocalDateTime> written = literals.stream().flatMap(text -> parse(text).stream()).toList();
    List<LocalDateTime> suggested = new ArrayList<>(written);
    ChronoUnit step = withTime ? ChronoUnit.MICROS : ChronoUnit.DAYS;
    written.forEach(each -> suggested.addAll(List.of(each.plus(1, step), each.minus(1, step))));
    return new TimeGenerator(
        withTime,
        Generator.alternating(converted(edges, withTime), converted(suggested, withTime)));
  }

  @Override
  public Object random(Random random) {
    LocalDate day = ORDINARY.plusDays(random.nextInt(-800, 800));
    if (random.nextInt(4) == 0) {
      day = day.withDayOfMonth(day.lengthOfMonth());
    }
    return convert(
        day.atStartOfDay().plus(random.nextLong(86_400_000_000L), ChronoUnit.MICROS), withTime);
  }

  /** Whole days, months or years apart, or a moment off that. */
  @Override
  public Object near(Object value, Random random) {
    LocalDateTime time =
        value instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) value;
    ChronoUnit unit =
        Generator.pick(List.of(ChronoUnit.DAYS, ChronoUnit.MONTHS, ChronoUnit.YEARS), random);
    LocalDateTime near =
        time.plus(random.nextInt(-3, 14), unit).plus(random.nextInt(-1, 2), ChronoUnit.MICROS);
    return converted(List.of(near, time), withTime).get(0);
  }

  @Override
  public Optional<Object> valueLike(Object constant) {
    return converted(parse(constant.toString()).stream().toList(), withTime).stream().findFirst();
  }

  Object valueOf(LocalDateTime time) {
    return convert(time, withTime);
  }

  @Override
  public List<Object> shrink(Object value) {
    return value instanceof LocalDateTime time
        ? Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.SECONDS)
            .<Object>map(time::truncatedTo)
            .toList()
        : List.of();
  }

  private static List<Object> converted(List<LocalDateTime> times, boolean withTime) {
    return times.stream()
        .filter(time -> time.getYear() >= 1 && time.getYear() <= 9999)
        .map(time -> convert(time, withTime))
        .distinct()
        .toList();
  }

  private static Object convert(LocalDateTime time, boolean withTime) {
    return withTime ? time.truncatedTo(ChronoUnit.MICROS) : time.toLocalDate();
  }

  /** Reads a date and any time after it, and passes over a zone. */
  private static Optional<LocalDateTime> parse(String literal) {
    String text =
        literal.length() == "yyyy-mm-dd".length() ? literal + "T00:00" : literal.replace(' ', 'T');
    try {
      return Optional.of(
          LocalDateTime.from(
              DateTimeFormatter.ISO_LOCAL_DATE_TIME.parse(text, new ParsePosition(0))));
    } catch (DateTimeException | IndexOutOfBoundsException noTime) {
      return Optional.empty();
    }
  }
}
