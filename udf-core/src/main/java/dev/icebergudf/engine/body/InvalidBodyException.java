package dev.icebergudf.engine.body;

import org.jspecify.annotations.Nullable;

/** A body's text is not what its engine's plugin takes. The message may quote a little of it. */
public final class InvalidBodyException extends RuntimeException {
  private final int position;

  /** Takes the place of the fault, as {@link String#substring} counts. */
  public InvalidBodyException(String message, int position, @Nullable Throwable cause) {
    super(message, cause);
    this.position = position;
  }

  public int position() {
    return position;
  }
}
