package dev.icebergudf.cli.testing.engines;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.icebergudf.sandbox.process.EngineException;

/** An engine hung or stopped on a statement, which the message names. Its session goes on. */
public final class LostEngineException extends RuntimeException {
  private static final int MAX_SHOWN = 500;

  LostEngineException(String statement, EngineException cause) {
    super(
        "%s\nThe statement was: %s\nIf it only needs longer, raise --timeout."
            .formatted(cause.getMessage(), Ascii.truncate(statement, MAX_SHOWN, " ...")),
        cause);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
