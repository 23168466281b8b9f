package dev.icebergudf.cli.translate;

import dev.icebergudf.sandbox.result.Result;

/**
 * A session of the engine that a body is written for. The function's setup has run in it, and the
 * function's namespace is its current schema.
 */
@FunctionalInterface
public interface SourceEngine {
  /** A translator only has statements analyzed, so this reads and changes no rows. */
  Result run(String sql);
}
