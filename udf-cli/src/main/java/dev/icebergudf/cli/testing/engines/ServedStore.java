package dev.icebergudf.cli.testing.engines;

import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.FunctionStore.Work;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the engines' server reads: the scratch store, or for a while the contents of another. */
final class ServedStore implements FunctionStore {
  private final FunctionStore scratch;
  private volatile @Nullable Contents other;

  ServedStore(FunctionStore scratch) {
    this.scratch = scratch;
  }

  <T> T whileServing(Contents contents, Supplier<T> work) {
    other = contents;
    try {
      return work.get();
    } finally {
      other = null;
    }
  }

  @Override
  public Contents contents() throws IOException {
    Contents served = other;
    return served == null ? scratch.contents() : served;
  }

  @Override
  public <T> T write(Work<T> work) throws IOException {
    return scratch.write(work);
  }

  @Override
  public void close() {
    scratch.close();
  }
}
