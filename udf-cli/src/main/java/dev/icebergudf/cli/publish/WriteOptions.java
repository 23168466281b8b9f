package dev.icebergudf.cli.publish;

import dev.icebergudf.server.store.Attribution;
import dev.icebergudf.server.store.Batch;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;

/**
 * How a store is changed.
 *
 * @param dryRun whether to work the change out and review it, but write nothing
 * @param allowRemoval whether a publish may take an overload or a dialect from a function
 * @param allowExposure whether {@code secure} may go off
 */
public record WriteOptions(
    Attribution attribution,
    Review review,
    boolean dryRun,
    boolean allowRemoval,
    boolean allowExposure) {
  /** For a store that only this process uses, where no change needs an author or a review. */
  public static final WriteOptions SCRATCH =
      new WriteOptions(Attribution.NONE, (edits, stored) -> {}, false, true, false);

  <T> T write(FunctionStore store, FunctionStore.Work<T> work) throws IOException {
    return dryRun ? work.run(store.contents(), new Batch()) : store.write(work);
  }
}
