package dev.icebergudf.metadata;

import java.util.Locale;

/** What a call does when an argument is null. {@code toString()} is the spec's spelling. */
public enum OnNullInput {
  /** The body runs. */
  CALL,
  /** The result is null, or no rows. */
  RETURN_NULL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
