package dev.icebergudf.server.http;

import java.time.Duration;

/** Keeps a server supplied with its store's contents. Closing it closes the store. */
interface StoreFeed extends AutoCloseable {
  Reading read() throws StoreUnavailableException;

  /** The time since the store was last known to hold what is served. */
  Duration age();

  /** Whether the latest attempt to read the store worked. */
  boolean isUp();

  @Override
  void close();
}
