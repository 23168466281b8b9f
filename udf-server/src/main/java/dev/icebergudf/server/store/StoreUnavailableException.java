package dev.icebergudf.server.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The service that holds a store could not be reached, or refused a request. */
public final class StoreUnavailableException extends IOException {
  public StoreUnavailableException(String message, @Nullable Exception cause) {
    super(message, cause);
  }
}
