package dev.icebergudf.trino.inliner.contract;

import java.util.Locale;
import java.util.Set;

/** The locale of every body, whatever its caller's client sends. It is the one that Spark uses. */
public final class BodyLocale {
  public static final Locale LOCALE = Locale.US;

  /** {@code format} becomes the first of these. The last three are of Trino's Teradata plugin. */
  private static final Set<String> READERS =
      Set.of(
          "$format",
          "date_format",
          "date_parse",
          "format_datetime",
          "parse_datetime",
          "to_char",
          "to_date",
          "to_timestamp");

  private BodyLocale() {}

  public static boolean differsFrom(Locale session) {
    return !session.equals(LOCALE) && !session.equals(Locale.ENGLISH);
  }

  /** Whether the built-in of this name reads the session's locale. */
  public static boolean isReadBy(String function) {
    return READERS.contains(function);
  }
}
