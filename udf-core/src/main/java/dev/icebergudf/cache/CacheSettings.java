package dev.icebergudf.cache;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How long a {@link FunctionCache} trusts an answer, and how long a query waits for one.
 *
 * @param ttl the longest that a change goes unseen; zero turns the cache off
 * @param maxStaleness how long past the TTL an answer is still used while the catalog is
 *     unavailable
 * @param maxWait the time that one query may lose, in all, to requests that get no good answer
 */
public record CacheSettings(Duration ttl, Duration maxStaleness, Duration maxWait) {
  private static final String TTL = "cache-ttl";
  private static final String MAX_STALENESS = "max-staleness";
  private static final String MAX_WAIT = "max-wait";

  /** The keys that {@link #from} reads. */
  public static final Set<String> NAMES = Set.of(TTL, MAX_STALENESS, MAX_WAIT);

  private static final Duration MAX_DURATION = Duration.ofDays(3650);
  private static final Pattern DURATION = Pattern.compile("(\\d+(?:\\.\\d+)?) *([a-z]+)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms", ChronoUnit.MILLIS,
          "s", ChronoUnit.SECONDS,
          "m", ChronoUnit.MINUTES,
          "min", ChronoUnit.MINUTES,
          "h", ChronoUnit.HOURS,
          "d", ChronoUnit.DAYS);

  /**
   * Reads the keys in {@link #NAMES}, given without an engine's prefix, and passes over others.
   *
   * @throws IllegalArgumentException naming the setting, if a value is not a duration
   */
  public static CacheSettings from(Map<String, String> settings) {
    Duration ttl = duration(settings, TTL, "30s");
    Duration maxStaleness = duration(settings, MAX_STALENESS, "5m");
    Duration maxWait = duration(settings, MAX_WAIT, "25s");
    if (maxWait.isZero()) {
      throw invalid(MAX_WAIT, settings.getOrDefault(MAX_WAIT, ""), "it must be above zero");
    }
    return new CacheSettings(ttl, maxStaleness, maxWait);
  }

  private static Duration duration(Map<String, String> settings, String name, String fallback) {
    String value = settings.getOrDefault(name, fallback);
    Matcher matcher = DURATION.matcher(value.strip().toLowerCase(Locale.ROOT));
    ChronoUnit unit = matcher.matches() ? UNITS.get(matcher.group(2)) : null;
    if (unit == null) {
      throw invalid(name, value, "expected a number and a unit (ms, s, m, h or d), such as 30s");
    }
    double nanos = Double.parseDouble(matcher.group(1)) * (double) unit.getDuration().toNanos();
    if (nanos > (double) MAX_DURATION.toNanos()) {
      throw invalid(name, value, "the most allowed is " + MAX_DURATION.toDays() + "d");
    }
    return Duration.ofNanos(Math.round(nanos));
  }

  private static IllegalArgumentException invalid(String name, String value, String reason) {
    return new IllegalArgumentException("Invalid %s '%s': %s".formatted(name, value, reason));
  }
}
