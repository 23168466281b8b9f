package dev.icebergudf.resolve;

import org.jspecify.annotations.Nullable;

/** A call that cannot be expanded. The message names the function, and is fit to show a caller. */
public final class ResolutionException extends RuntimeException {
  /** The kinds of failure, which engines map to their own error codes. */
  public enum Reason {
    NO_MATCHING_OVERLOAD,
    AMBIGUOUS_OVERLOAD,
    MISSING_DIALECT,
    /** The engine lacks a type or a feature that the overload needs. */
    UNSUPPORTED,
    INVALID_BODY,
    RECURSION,
    /** Names the outermost call alone, so the bodies that it passes through add nothing to it. */
    TOO_LARGE,
    SECURE
  }

  private final Reason reason;

  public ResolutionException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
