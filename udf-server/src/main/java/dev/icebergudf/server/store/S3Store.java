package dev.icebergudf.server.store;

import dev.icebergudf.server.store.s3.Bucket;
import dev.icebergudf.server.store.s3.S3Prefix;
import java.io.IOException;
import java.util.Optional;

/** A store in S3. Every object is immutable but the root, which {@link S3Writer} swaps. */
final class S3Store implements FunctionStore {
  private final Bucket bucket;
  private final boolean mayBeNew;
  private S3Contents latest;

  private S3Store(Bucket bucket, boolean mayBeNew) {
    this.bucket = bucket;
    this.mayBeNew = mayBeNew;
    this.latest = new S3Contents(bucket, S3Root.EMPTY, Optional.empty());
  }

  static S3Store open(S3Prefix prefix, boolean mayBeNew) throws IOException {
    S3Store store = new S3Store(Bucket.connect(prefix), mayBeNew);
    try {
      store.contents();
      return store;
    } catch (IOException | RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /** It takes one request, and gives the same object for as long as the store is unchanged. */
  @Override
  public synchronized S3Contents contents() throws IOException {
    if (readRoot()) {
      return latest;
    }
    if (latest.etag().isPresent()) {
      throw new NoSuchStoreException(this, Layout.ROOT_FILE + " is gone");
    }
    if (bucket.isEmpty()) {
      if (!mayBeNew) {
        throw new NoSuchStoreException(this, "publish makes one");
      }
    } else if (!readRoot()) {
      // The second look is for a first publish, which writes the root before any function.
      throw StoreException.notAStore(this);
    }
    return latest;
  }

  @Override
  public <T> T write(Work<T> work) throws IOException {
    return new S3Writer(bucket, this::contents).write(work);
  }

  private boolean readRoot() throws IOException {
    Bucket.Answer answer = bucket.getIfChanged(Layout.ROOT_FILE, latest.etag());
    // A server that does not match a quoted ETag sends the root even when it is unchanged.
    if (answer instanceof Bucket.Found found && !latest.etag().equals(Optional.of(found.etag()))) {
      S3Root root = S3Root.read(bucket.prefix(), found.bytes().read());
      latest = new S3Contents(bucket, root, Optional.of(found.etag()));
    }
    return answer != Bucket.Nothing.MISSING;
  }

  @Override
  public void close() {
    bucket.close();
  }

  @Override
  public String toString() {
    return bucket.prefix().toString();
  }
}
