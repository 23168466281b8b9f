package dev.icebergudf.rest.http;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import org.apache.iceberg.rest.RESTUtil;

/**
 * One load, or one page of a listing, with every request that it takes: for the config, for tokens,
 * and retries. They share one deadline, and the secrets that they send are kept out of messages.
 */
public final class RestOperation {
  /** Hiding shorter values would hide nothing, and garble the message. */
  private static final int MIN_SECRET_LENGTH = 4;

  private final Duration timeout;
  private final long start = System.nanoTime();
  private final Set<String> secrets = new HashSet<>();

  RestOperation(Duration timeout) {
    this.timeout = timeout;
  }

  Duration timeout() {
    return timeout;
  }

  long nanosLeft() {
    return timeout.toNanos() - (System.nanoTime() - start);
  }

  /** Notes a secret that is about to be sent, whole and in the parts that a server might quote. */
  public void sends(String secret) {
    secrets.add(secret);
    secrets.add(secret.substring(secret.indexOf(':') + 1).strip());
    secrets.add(secret.substring(secret.indexOf(' ') + 1).strip());
  }

  /** The root of a failure, made fit for a message. */
  public String quote(Throwable failure) {
    Throwable cause = Throwables.getRootCause(failure);
    return quote(cause.getClass().getSimpleName() + ": " + cause.getMessage());
  }

  /** A server's own words, made fit for a message: no secrets, one line, and short. */
  public String quote(String text) {
    String safe = text;
    for (String secret :
        secrets.stream().sorted(Comparator.comparing(String::length).reversed()).toList()) {
      if (secret.length() >= MIN_SECRET_LENGTH) {
        safe = safe.replace(secret, "***").replace(RESTUtil.encodeString(secret), "***");
      }
    }
    return Ascii.truncate(CharMatcher.javaIsoControl().collapseFrom(safe, ' '), 500, "...");
  }
}
