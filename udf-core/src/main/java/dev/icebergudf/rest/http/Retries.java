package dev.icebergudf.rest.http;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.utils.DateUtils;

/**
 * Which failures are retried, and after how long. A request for a token is retried as any other is.
 */
final class Retries {
  private static final Set<Integer> RETRIABLE_STATUSES = Set.of(408, 429, 500, 502, 503, 504);
  private static final List<Class<? extends IOException>> NON_RETRIABLE_EXCEPTIONS =
      List.of(
          ConnectException.class,
          InterruptedIOException.class,
          NoRouteToHostException.class,
          SSLException.class,
          UnknownHostException.class);

  private Retries() {}

  static boolean isRetriable(int status) {
    return RETRIABLE_STATUSES.contains(status);
  }

  /** Whether a connection was made and then dropped. */
  static boolean isRetriable(Throwable fault) {
    return fault instanceof IOException
        && NON_RETRIABLE_EXCEPTIONS.stream().noneMatch(kind -> kind.isInstance(fault));
  }

  /** Doubles from one second, with some jitter so that clients do not return together. */
  static Duration backoff(int retriesSoFar) {
    long millis = 1000L << Math.min(retriesSoFar, 6);
    return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 10));
  }

  /** The wait that a {@code Retry-After} header asks for, in seconds or as a date. */
  static Optional<Duration> parseRetryAfter(String value) {
    return Optional.ofNullable(Longs.tryParse(value.strip()))
        .map(Duration::ofSeconds)
        .or(
            () ->
                Optional.ofNullable(DateUtils.parseStandardDate(value))
                    .map(date -> Duration.between(Instant.now(), date)))
        .filter(wait -> !wait.isNegative());
  }
}
