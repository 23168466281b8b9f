package dev.icebergudf.rest;

import static org.apache.iceberg.rest.auth.OAuth2Properties.TOKEN;
import static org.apache.iceberg.rest.auth.OAuth2Properties.TOKEN_EXCHANGE_ENABLED;
import static org.apache.iceberg.rest.auth.OAuth2Properties.TOKEN_EXPIRES_IN_MS;
import static org.apache.iceberg.rest.auth.OAuth2Properties.TOKEN_REFRESH_ENABLED;

import com.google.common.collect.Comparators;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.rest.http.HttpStatusException;
import dev.icebergudf.rest.http.RestOperation;
import dev.icebergudf.rest.http.RestSettings;
import dev.icebergudf.rest.http.Transport;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The catalog's {@code token}. From its first use, one with a known expiry is exchanged for a new
 * one shortly before that. This cannot wait for the next use, since an expired token buys nothing.
 */
final class GivenToken {
  private static final Logger LOG = LoggerFactory.getLogger(GivenToken.class);
  private static final Duration MIN_DELAY = Duration.ofSeconds(1);
  private static final Duration MAX_DELAY = Duration.ofDays(3650);

  private final String first;
  private final Optional<Instant> firstExpiry;
  private final AtomicBoolean used = new AtomicBoolean();
  private volatile String token;
  private volatile TokenServer server;

  GivenToken(String given, RestSettings settings, TokenServer server) {
    this.first = RestSettings.headerValue(TOKEN, given);
    this.token = first;
    this.server = server;
    Optional<Instant> stated =
        settings.longNumber(TOKEN_EXPIRES_IN_MS).map(Instant.now()::plusMillis);
    boolean refreshed =
        settings.flag(TOKEN_REFRESH_ENABLED, true) && settings.flag(TOKEN_EXCHANGE_ENABLED, true);
    this.firstExpiry = refreshed ? Jwts.expiry(first).or(() -> stated) : Optional.empty();
  }

  /** The one to use under other settings: this one, if they start from the same token. */
  GivenToken continuedAs(GivenToken other) {
    if (!other.first.equals(first) || other.firstExpiry.isPresent() != firstExpiry.isPresent()) {
      return other;
    }
    server = other.server;
    return this;
  }

  String current(RestOperation operation) {
    if (firstExpiry.isPresent() && !used.getAndSet(true)) {
      if (timeUntil(firstExpiry.get()).compareTo(MIN_DELAY) <= 0) {
        refresh(operation, firstExpiry.get());
      } else {
        schedule(firstExpiry.get(), timeUntil(firstExpiry.get()).dividedBy(10).multipliedBy(9));
      }
    }
    return token;
  }

  /** A failure leaves the token as it is, for the catalog to judge. */
  private void refresh(RestOperation operation, Instant expiry) {
    try {
      Instant asked = Instant.now();
      TokenServer.Issued issued = server.refresh(operation, token);
      token = issued.token();
      Jwts.expiry(issued.token())
          .or(() -> issued.lifetime().map(asked::plus))
          .ifPresent(next -> schedule(next, timeUntil(next).dividedBy(10).multipliedBy(9)));
    } catch (HttpStatusException | FunctionCatalogException e) {
      LOG.warn("Could not refresh the token, which expires at {}: {}", expiry, e.getMessage());
      if (!(e instanceof HttpStatusException answer) || answer.isOutage()) {
        schedule(expiry, timeUntil(expiry).dividedBy(2));
      }
    }
  }

  private void schedule(Instant expiry, Duration wait) {
    Transport transport = server.transport();
    if (!wait.isNegative() && wait.compareTo(MAX_DELAY) < 0) {
      transport
          .workers()
          .schedule(
              Comparators.max(wait, MIN_DELAY), () -> refresh(transport.newOperation(), expiry));
    }
  }

  private static Duration timeUntil(Instant time) {
    return Duration.between(Instant.now(), time);
  }
}
