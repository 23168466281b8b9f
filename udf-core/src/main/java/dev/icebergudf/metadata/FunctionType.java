package dev.icebergudf.metadata;

import java.util.Locale;

/** What a definition returns. {@code toString()} is the spec's spelling. */
public enum FunctionType {
  /** One value. */
  UDF,
  /** Rows, whose columns are the fields of the return type. */
  UDTF;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
