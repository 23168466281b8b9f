package dev.icebergudf.server.store;

import java.time.Instant;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * One step in a function's history.
 *
 * @param number its place in the history, from 1
 * @param metadataFile the file that it made current; for a drop, the one that was current
 * @param reference for a rollback, the number of the change that it restored; for an import, the
 *     index of the {@code definition-log} entry that it stands for
 */
public record Change(
    int number,
    Instant time,
    Operation operation,
    String metadataFile,
    OptionalInt reference,
    Attribution attribution) {
  /** What was done. An import is a step that the function took before it came to this store. */
  public enum Operation {
    IMPORT,
    PUBLISH,
    ROLLBACK,
    DROP;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean isDrop() {
    return operation == Operation.DROP;
  }
}
