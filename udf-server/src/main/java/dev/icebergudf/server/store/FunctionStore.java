package dev.icebergudf.server.store;

import java.io.IOException;

/** Published functions, with their histories. */
public interface FunctionStore extends AutoCloseable {
  /** Reads a store, and puts the changes that it wants in a batch. It has no other effect. */
  interface Work<T> {
    T run(Contents contents, Batch batch) throws IOException;
  }

  /** What the store holds now. It fails if the store is gone, or is in an unknown format. */
  Contents contents() throws IOException;

  /**
   * As {@link #contents}, for a reader that passes them on. Even a dropped function leaves its
   * history, so a store with none has lost its files, as when a volume is not mounted, or is yet to
   * get them.
   */
  default Contents nonEmptyContents() throws IOException {
    Contents contents = contents();
    if (contents.isEmpty()) {
      throw new NoSuchStoreException(
          this, "it is empty, so it was emptied, is not mounted, or is yet to be published to");
    }
    return contents;
  }

  /**
   * Does the work and writes its batch, with no other writer's change in between. The work may be
   * run again, on newer contents, and must then do the same to each function that is unchanged.
   */
  <T> T write(Work<T> work) throws IOException;

  @Override
  void close();
}
