package dev.icebergudf.server.http;

import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.NoSuchStoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.util.ThreadPools;
import org.jspecify.annotations.Nullable;

/**
 * Follows a store in S3 from the background, so that no listing waits for it. Every function's
 * metadata is fetched ahead too, so that an outage spares those that nobody has asked for yet.
 */
final class PollingFeed extends StoreFeed {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

  /** How often a prefetch that met a failure is tried again. */
  private static final Duration PREFETCH_INTERVAL = Duration.ofSeconds(10);

  /** Contents older than this are stale even if the poll that should renew them has not failed. */
  private static final Duration OVERDUE = Duration.ofSeconds(6);

  private record Poll(Contents contents, long atNanos) {
    Duration age() {
      return Duration.ofNanos(System.nanoTime() - atNanos);
    }
  }

  private final Duration maxStaleness;

  private final ScheduledExecutorService poller = ThreadPools.newScheduledPool("store-poll", 1);
  private final ScheduledExecutorService prefetcher =
      ThreadPools.newScheduledPool("store-prefetch", 1);
  private volatile Poll last;

  /** Whether S3 has said that the store is not there. Unlike an outage, that will not pass. */
  private volatile boolean gone;

  /** Only the prefetcher's thread uses this. */
  private @Nullable Contents prefetched;

  PollingFeed(FunctionStore store, ServerOptions options) throws IOException {
    super(store, options);
    this.maxStaleness = options.maxStaleness();
    try {
      this.last = new Poll(fetch(), System.nanoTime());
    } catch (IOException | RuntimeException e) {
      store.close();
      throw e;
    }
    repeat(poller, this::poll, POLL_INTERVAL);
    repeat(prefetcher, this::prefetch, PREFETCH_INTERVAL);
  }

  @Override
  Snapshot snapshot() {
    boolean stale = !isUp();
    if (stale && (gone || isTooOld())) {
      throw unavailable();
    }
    return new Snapshot(last.contents(), stale);
  }

  @Override
  Duration age() {
    return last.age();
  }

  @Override
  boolean isUp() {
    return log.isUp() && age().compareTo(OVERDUE) < 0;
  }

  private boolean isTooOld() {
    return age().compareTo(maxStaleness) > 0;
  }

  private void poll() {
    try {
      Contents before = last.contents();
      boolean wasUp = isUp();
      last = new Poll(fetch(), System.nanoTime());
      log.succeeded();
      gone = false;
      if (!wasUp || !last.contents().equals(before)) {
        prefetcher.execute(this::prefetch);
      }
    } catch (IOException | RuntimeException e) {
      if (e instanceof NoSuchStoreException) {
        gone = true;
      }
      if (!poller.isShutdown()) {
        log.failed(e, consequence());
      }
    }
  }

  private String consequence() {
    if (gone) {
      return "requests get 503";
    }
    return isTooOld()
        ? "requests get 503, now that --max-staleness has passed"
        : "what was last read is served, stale, for up to %s s".formatted(maxStaleness.toSeconds());
  }

  private void prefetch() {
    Contents contents = last.contents();
    if (!contents.equals(prefetched)
        && loads.prefetch(contents, () -> isUp() && !prefetcher.isShutdown())) {
      prefetched = contents;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The tasks handle their own failures.
  private static void repeat(ScheduledExecutorService thread, Runnable task, Duration interval) {
    thread.scheduleWithFixedDelay(task, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    poller.shutdownNow();
    prefetcher.shutdownNow();
    super.close();
  }
}
