package dev.icebergudf.cli.server;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.store.Contents;
import dev.icebergudf.cli.store.Parallel;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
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

  private record Key(FunctionIdentifier function, String metadataFile) {}

  private final Cache<Key, Reply> replies =
      CacheBuilder.newBuilder()
          .maximumWeight(MAX_BYTES)
          .weigher((Key key, Reply reply) -> weight(reply))
          .build();

  Reply get(Reading store, FunctionIdentifier function, String metadataFile) throws IOException {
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
    Reading store = new Reading(contents, false);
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
  private boolean prefetch(Reading store, FunctionIdentifier function, AtomicLong used) {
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

  private static Reply read(Reading store, Key key) throws IOException {
    if (store.stale()) {
      throw new StoreUnavailableException();
    }
    FunctionMetadata metadata = store.contents().read(key.function(), key.metadataFile());
    return Reply.ok(
        Reply.object()
            .put("metadata-location", store.contents().location(key.function(), key.metadataFile()))
            .putRawValue("metadata", new RawValue(FunctionMetadataParser.toJson(metadata))));
  }

  private static int weight(Reply reply) {
    return ENTRY_BYTES + reply.size();
  }
}
