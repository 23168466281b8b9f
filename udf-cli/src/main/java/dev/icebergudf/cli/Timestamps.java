package dev.icebergudf.cli;

import com.google.common.primitives.Longs;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Times as the commands print and read them. */
final class Timestamps implements ITypeConverter<Instant> {
  private static final DateTimeFormatter FORMAT =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  static String format(Instant time) {
    return FORMAT.format(time);
  }

  @Override
  public Instant convert(String text) {
    Long millis = Longs.tryParse(text);
    try {
      return millis != null ? Instant.ofEpochMilli(millis) : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      throw new TypeConversionException(
          "'%s' is neither a time with its zone, such as 2026-03-01T09:30:00Z, nor epoch milliseconds"
              .formatted(text));
    }
  }
}
