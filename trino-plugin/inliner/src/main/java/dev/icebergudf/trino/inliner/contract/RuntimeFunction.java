package dev.icebergudf.trino.inliner.contract;

import static java.util.Locale.ROOT;

import io.trino.spi.function.FunctionId;

/**
 * The functions that the inliner puts into plans, and that the connector runs on every node. No
 * query can name them.
 */
public enum RuntimeFunction {
  /**
   * {@code catch(unused -> value, (code, message) -> fallback)}, for a value of a row type. Unlike
   * TRY, it catches every failure and tells what it was.
   */
  CATCH,

  /** Runs the built-in of its own signature, which is its one dependency, in {@link BodyLocale}. */
  IN_BODY_LOCALE,

  /** Runs the routine of its own signature, which is its one dependency, through a memo. */
  MEMOIZE;

  public FunctionId id() {
    return new FunctionId(Inliner.CONNECTOR_NAME + ":" + name().toLowerCase(ROOT));
  }
}
