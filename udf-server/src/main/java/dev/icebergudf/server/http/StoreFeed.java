package dev.icebergudf.server.http;

import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.time.Duration;
import org.apache.iceberg.exceptions.ServiceUnavailableException;

/** Keeps a server supplied with its store's contents. Closing it closes the store. */
abstract class StoreFeed implements AutoCloseable {
  /**
   * What a request is answered from.
   *
   * @param stale whether the store cannot be read now, so that only what is in memory can be served
   */
  record Snapshot(Contents contents, boolean stale) {}

  final OutageLog log = new OutageLog();
  final LoadReplies loads = new LoadReplies();
  private final FunctionStore store;
  private final boolean mayBeEmpty;

  StoreFeed(FunctionStore store, ServerOptions options) {
    this.store = store;
    this.mayBeEmpty = options.servesEmptyStore();
  }

  /** It throws {@link #unavailable} if there is nothing that may be served. */
  abstract Snapshot snapshot();

  /** The time since the store was last known to hold what is served. */
  abstract Duration age();

  /** Whether the latest attempt to read the store worked. */
  abstract boolean isUp();

  /**
   * Asks the store. Engines would drop all that they have if one that is lost were served empty.
   */
  final Contents fetch() throws IOException {
    return mayBeEmpty ? store.contents() : store.nonEmptyContents();
  }

  /** The failure of a request during an outage, whose cause is already in the log. */
  static ServiceUnavailableException unavailable() {
    return new ServiceUnavailableException("The store cannot be read");
  }

  @Override
  public void close() {
    store.close();
  }
}
