package dev.icebergudf.cli.server;

import dev.icebergudf.cli.store.Contents;
import dev.icebergudf.cli.store.FunctionStore;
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
