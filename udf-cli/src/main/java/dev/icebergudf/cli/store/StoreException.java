package dev.icebergudf.cli.store;

import java.nio.file.Path;

/** A store, or one function in it, cannot be used as asked. */
public final class StoreException extends RuntimeException {
  public StoreException(String message) {
    super(message);
  }

  private StoreException(String message, Exception cause) {
    super(message, cause);
  }

  static StoreException damaged(Path file, String reason, Exception cause) {
    return new StoreException(file + " is damaged: " + reason, cause);
  }
}
