package dev.icebergudf.server.http;

import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;

/** Looks at a folder for each request, so that a publish is seen at once. */
final class DirectFeed extends StoreFeed {
  private volatile long readAtNanos = System.nanoTime();

  DirectFeed(FunctionStore store, ServerOptions options) {
    super(store, options);
    // An operator learns of an empty folder at once, and not with the first request.
    tryFetch();
  }

  @Override
  Snapshot snapshot() {
    return new Snapshot(tryFetch().orElseThrow(StoreFeed::unavailable), false);
  }

  @Override
  Duration age() {
    return isUp() ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - readAtNanos);
  }

  @Override
  boolean isUp() {
    return tryFetch().isPresent();
  }

  private Optional<Contents> tryFetch() {
    try {
      Contents contents = fetch();
      readAtNanos = System.nanoTime();
      log.succeeded();
      return Optional.of(contents);
    } catch (IOException | UncheckedIOException | StoreException e) {
      log.failed(e, "requests get 503");
      return Optional.empty();
    }
  }
}
