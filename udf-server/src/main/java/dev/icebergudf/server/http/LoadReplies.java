package dev.icebergudf.server.http;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.server.http.StoreFeed.Snapshot;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * The replies to loads, ready to send. A metadata file never changes, so neither does its reply.
 */
final class LoadReplies {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 4;

  /** Roughly what an entry takes beside its reply's body. */
  private static final int ENTRY_BYTES = 500;

  /** A reply, and whether the function in it is secure. */
  record Loaded(Reply reply, boolean secure) {}

  private record Key(FunctionIdentifier function, String metadataFile) {}

  private final Cache<Key, Loaded> replies =
      CacheBuilder.newBuilder()
          .maximumWeight(MAX_BYTES)
          .weigher((Key key, Loaded loaded) -> weight(loaded))
          .build();

  Loaded get(Snapshot store, FunctionIdentifier function, String metadataFile) throws IOException {
    Key key = new Key(function, metadataFile);
    try {
      return replies.get(key, () -> read(store, key));
    } catch (ExecutionException | UncheckedExecutionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(e);
    }
  }

  /**
   * Reads every current function that is not in memory, until half of the room is used. That leaves
   * room for the functions that clients do ask for.
   *
   * @return false if it is worth trying again
   */
  boolean prefetch(Contents contents, BooleanSupplier goOn) {
    Snapshot store = new Snapshot(contents, false);
    AtomicLong used = new AtomicLong();
    try {
      return !Parallel.map(
              contents.functions(),
              function ->
                  used.get() > MAX_BYTES / 2
                      || (goOn.getAsBoolean() && prefetch(store, function, used)))
          .contains(false);
    } catch (IOException e) {
      return false;
    }
  }

  /** A failure is left for a load to report. */
  private boolean prefetch(Snapshot store, FunctionIdentifier function, AtomicLong used) {
    try {
      Optional<String> file = store.contents().currentFile(function);
      if (file.isPresent()) {
        used.addAndGet(weight(get(store, function, file.get())));
      }
      return true;
    } catch (IOException | RuntimeException e) {
      return false;
    }
  }

  private static Loaded read(Snapshot store, Key key) throws IOException {
    if (store.stale()) {
      throw StoreFeed.unavailable();
    }
    String location = store.contents().location(key.function(), key.metadataFile());
    FunctionMetadata metadata;
    try {
      metadata = store.contents().read(key.function(), key.metadataFile());
    } catch (StoreException e) {
      // The parser's reason is kept from the log, since it may quote a secure body.
      throw new StoreException(location + " is missing or damaged: iceberg-udf history says how");
    }
    Reply reply =
        Reply.ok(
            Reply.object()
                .put("metadata-location", location)
                .putRawValue("metadata", new RawValue(FunctionMetadataParser.toJson(metadata))));
    return new Loaded(reply, metadata.secure());
  }

  private static int weight(Loaded loaded) {
    return ENTRY_BYTES + loaded.reply().body().capacity();
  }
}
