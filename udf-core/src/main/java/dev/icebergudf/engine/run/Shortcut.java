package dev.icebergudf.engine.run;

import com.google.common.base.Ascii;

/** The ways to run a call that an engine takes only where they pay. Neither changes a result. */
public enum Shortcut {
  /** The body is compiled apart from its caller, so that no method is too long for the JIT. */
  OUTLINE,
  /** The body's results are kept in a {@link Memo}. */
  MEMOIZE;

  /** The system property by which tests force some of them, as in {@code outline,memoize}. */
  public static final String FORCE = "iceberg-udf.test.force";

  /** Whether every call that can take it must, whatever that costs. */
  public boolean isForced() {
    return System.getProperty(FORCE, "").contains(Ascii.toLowerCase(name()));
  }
}
