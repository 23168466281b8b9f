package dev.icebergudf.server.store.s3;

import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.NoSuchStoreException;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;
import java.util.Optional;

/** A store in S3. Every object is immutable but the root, which {@link S3Writer} swaps. */
public final class S3Store implements FunctionStore {
  private final Bucket bucket;
  private final boolean mayBeNew;
  private S3Contents latest;

  private S3Store(Bucket bucket, boolean mayBeNew) {
    this.bucket = bucket;
    this.mayBeNew = mayBeNew;
    this.latest = new S3Contents(bucket, S3Root.EMPTY, Optional.empty());
  }

  /** Opens the store, which must exist unless it may be new. */
  public static FunctionStore open(S3Prefix prefix, boolean mayBeNew) throws IOException {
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
    return new S3Writer(bucket, this).write(work);
  }

  private boolean readRoot() throws IOException {
    Optional<Bucket.StoredObject> found = bucket.getIfChanged(Layout.ROOT_FILE, latest.etag());
    Optional<String> etag = found.map(Bucket.StoredObject::etag);
    if (found.isPresent() && !etag.equals(latest.etag())) {
      latest =
          new S3Contents(bucket, S3Root.read(bucket.prefix(), found.get().bytes().read()), etag);
    }
    return found.isPresent();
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
