package dev.icebergudf.cli.callers;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Routine;

/** A function whose callers are wanted, and which of its calls count. */
public interface Target {
  /** Any call of a function, directly or not. */
  record Any(FunctionIdentifier function) implements Target {
    @Override
    public boolean wantsIndirectCallers() {
      return true;
    }
  }

  FunctionIdentifier function();

  boolean wantsIndirectCallers();

  /** Whether to look at a stored body in a dialect, which may be one that has no parser. */
  default boolean reads(Routine caller, String dialect) {
    return true;
  }

  default boolean counts(Usage usage) {
    return true;
  }
}
