package dev.icebergudf.server.http;

import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;

/** A store as a server reads it. Engines would drop all that they have if it were served empty. */
record ServedStore(FunctionStore store, boolean mayBeEmpty) implements AutoCloseable {
  Contents contents() throws IOException {
    return mayBeEmpty ? store.contents() : store.nonEmptyContents();
  }

  @Override
  public void close() {
    store.close();
  }
}
