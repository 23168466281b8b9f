package dev.icebergudf.server.store;

import java.io.IOException;

/** A write that stopped. The message says what it left, and what to do; the cause says why. */
public final class FailedWriteException extends IOException {
  public FailedWriteException(String outcome, IOException cause) {
    super(outcome, cause);
  }

  public static FailedWriteException nothingChanged(Object store, IOException cause) {
    return new FailedWriteException(
        "No function in %s has changed. Mend the cause, and run the command again."
            .formatted(store),
        cause);
  }
}
