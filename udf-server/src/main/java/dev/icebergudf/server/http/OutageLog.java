package dev.icebergudf.server.http;

import com.google.common.base.Stopwatch;
import dev.icebergudf.text.Printable;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says when a store stops being readable, why, and when it is back, without a line for each try.
 */
final class OutageLog {
  private static final Logger LOG = LoggerFactory.getLogger(OutageLog.class);
  private static final Duration REMINDER = Duration.ofMinutes(1);

  private final Stopwatch sinceLogged = Stopwatch.createUnstarted();
  private volatile @Nullable String consequence;

  boolean isUp() {
    return consequence == null;
  }

  synchronized void failed(Exception cause, String consequence) {
    if (!consequence.equals(this.consequence) || sinceLogged.elapsed().compareTo(REMINDER) > 0) {
      LOG.warn("{} The store cannot be read, so {}: {}", now(), consequence, describe(cause));
      sinceLogged.reset().start();
    }
    this.consequence = consequence;
  }

  synchronized void succeeded() {
    if (!isUp()) {
      LOG.warn("{} The store can be read again", now());
      consequence = null;
    }
  }

  /** The JDK's file exceptions often give a path, and leave the reason to their class's name. */
  static String describe(Exception cause) {
    if (cause instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return describe(unchecked.getCause());
    }
    boolean bare = cause instanceof FileSystemException || cause.getMessage() == null;
    return Printable.line(bare ? cause : String.valueOf(cause.getMessage()));
  }

  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }
}
