package dev.icebergudf.server.store.s3;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.Batch;
import dev.icebergudf.server.store.Batch.Update;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.FailedWriteException;
import dev.icebergudf.server.store.FunctionStore.Work;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.HistoryFile;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.server.store.StoreJson;
import dev.icebergudf.server.store.s3.S3Root.Entry;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One write to a store in S3. It uploads new files, which nothing names yet, and then replaces the
 * root on the condition that it is still the one that was read. A writer that loses starts again.
 */
final class S3Writer {
  /** Each lost race is one that another writer won, so only a flood of them reaches this. */
  private static final int MAX_ATTEMPTS = 100;

  private static final int MAX_PAUSE_MILLIS = 1000;

  /** A function's files, uploaded to follow the entry that it had. */
  private record Upload(Optional<Entry> follows, History history, Entry entry) {}

  private final Bucket bucket;
  private final S3Store store;
  private final Map<FunctionIdentifier, Upload> uploads = new ConcurrentHashMap<>();
  private boolean conditionsChecked;

  S3Writer(Bucket bucket, S3Store store) {
    this.bucket = bucket;
    this.store = store;
  }

  <T> T write(Work<T> work) throws IOException {
    for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      S3Contents base = store.contents();
      Batch batch = new Batch();
      T result = work.run(base, batch);
      if ((batch.updates().isEmpty() && base.etag().isPresent()) || commit(base, batch.updates())) {
        return result;
      }
      int pause = ThreadLocalRandom.current().nextInt(Math.min(50 * attempt, MAX_PAUSE_MILLIS));
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pause));
    }
    throw FailedWriteException.nothingChanged(
        bucket.prefix(),
        new IOException("Other writers changed the store first, " + MAX_ATTEMPTS + " times"));
  }

  /** False if another writer got in first. */
  private boolean commit(S3Contents base, List<Update> updates) throws IOException {
    Optional<String> etag;
    List<Upload> uploaded;
    try {
      if (!conditionsChecked) {
        bucket.checkConditionalWrites();
        conditionsChecked = true;
      }
      // A new store gets its root first: files without one would be taken for someone else's.
      etag =
          base.etag().isPresent()
              ? base.etag()
              : bucket.create(Layout.ROOT_FILE, S3Root.EMPTY.bytes());
      if (etag.isEmpty()) {
        return false;
      }
      uploaded =
          Parallel.map(updates, update -> upload(base, update)).stream()
              .flatMap(Optional::stream)
              .toList();
    } catch (IOException e) {
      throw FailedWriteException.nothingChanged(bucket.prefix(), e);
    }
    return uploaded.isEmpty() || swap(base.root(), etag.get(), uploaded);
  }

  /** Gives nothing if the update only mends files, and so leaves the root as it is. */
  private Optional<Upload> upload(S3Contents base, Update update) throws IOException {
    FunctionIdentifier function = update.function();
    Optional<Entry> follows = base.root().entry(function);
    Upload earlier = uploads.get(function);
    if (earlier != null && earlier.follows().equals(follows)) {
      // The race was lost over other functions, so this one's files still hold.
      return Optional.of(earlier);
    }
    for (Map.Entry<String, Batch.Source> file : update.files().entrySet()) {
      bucket.ensure(S3Contents.key(function, file.getKey()), file.getValue().read());
    }
    History history = update.history();
    Optional<HistoryFile> next = base.chain(function).extendedTo(history);
    if (next.isEmpty()) {
      return Optional.empty();
    }
    String historyFile = Layout.newHistoryFile(history.changes().size());
    bucket.create(S3Contents.key(function, historyFile), StoreJson.history(next.get()));
    Entry entry = new Entry(historyFile, history.current().map(Change::metadataFile));
    Upload upload = new Upload(follows, history, entry);
    uploads.put(function, upload);
    return Optional.of(upload);
  }

  private boolean swap(S3Root base, String etag, List<Upload> uploaded) throws IOException {
    Map<FunctionIdentifier, Entry> changed = new LinkedHashMap<>();
    uploaded.forEach(upload -> changed.put(upload.history().function(), upload.entry()));
    try {
      // When a reply is lost the SDK sends the write again, and it is refused for having worked.
      return bucket.replace(Layout.ROOT_FILE, base.with(changed).bytes(), etag)
          || tookEffect(uploaded);
    } catch (IOException e) {
      throw new FailedWriteException(
          "The change to %s was not confirmed: it has reached all of its functions, or none. Mend the cause, and then history tells which. It is safe to publish or copy again."
              .formatted(bucket.prefix()),
          e);
    }
  }

  /** Whether the store has these very changes, though later ones may follow them. */
  private boolean tookEffect(List<Upload> uploaded) throws IOException {
    S3Contents now = store.contents();
    for (Upload upload : uploaded) {
      FunctionIdentifier function = upload.history().function();
      Optional<Entry> entry = now.root().entry(function);
      if (entry.equals(Optional.of(upload.entry()))) {
        return true;
      }
      if (entry.equals(upload.follows()) || !now.history(function).startsWith(upload.history())) {
        return false;
      }
    }
    return true;
  }
}
