package dev.icebergudf.server.http;

import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Looks at a folder for each request, so that a publish is seen at once. */
final class DirectFeed implements StoreFeed {
  private final ServedStore store;
  private final OutageLog log = new OutageLog();
  private volatile long readAtNanos = System.nanoTime();

  DirectFeed(ServedStore store) {
    this.store = store;
    // An operator learns of an empty folder at once, and not with the first request.
    look();
  }

  @Override
  public Reading read() throws StoreUnavailableException {
    return new Reading(look().orElseThrow(StoreUnavailableException::new), false);
  }

  @Override
  public Duration age() {
    return isUp() ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - readAtNanos);
  }

  @Override
  public boolean isUp() {
    return look().isPresent();
  }

  /** Without this, a store that is gone would look like one whose functions were all dropped. */
  private Optional<Contents> look() {
    try {
      Contents contents = store.contents();
      readAtNanos = System.nanoTime();
      log.succeeded();
      return Optional.of(contents);
    } catch (IOException | StoreException e) {
      log.failed(e, "requests get 503");
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    store.close();
  }
}
