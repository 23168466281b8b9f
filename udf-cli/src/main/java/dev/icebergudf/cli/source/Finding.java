package dev.icebergudf.cli.source;

import com.google.common.base.Ascii;

/**
 * What {@code test} may hold against a definition, beside a test that fails. Its author can accept
 * each by its name.
 */
public enum Finding {
  /** The engines give different answers for one call, or only one of them fails. */
  ENGINES_DIFFER(true),
  /** A name in a body that looks like a parameter means something else. */
  HIDDEN_PARAMETER(true),
  UNUSED_PARAMETER(false),
  /** An engine under test has no body to run. */
  MISSING_DIALECT(false),
  /** So few generated inputs gave a value that the engines' agreement proves nothing. */
  FEW_ANSWERS(false),
  /** A definition is declared deterministic, and is not. */
  NOT_DETERMINISTIC(false),
  /** A body calls a function that is deprecated. */
  DEPRECATED_CALL(false),
  /** A check could not be run to its end. */
  NOT_CHECKED(false);

  private final boolean isError;

  Finding(boolean isError) {
    this.isError = isError;
  }

  /** Whether it fails a run without {@code --strict}. The others are warnings. */
  public boolean isError() {
    return isError;
  }

  /** Its name in a source and in a report, such as {@code unused-parameter}. */
  @Override
  public String toString() {
    return Ascii.toLowerCase(name()).replace('_', '-');
  }
}
