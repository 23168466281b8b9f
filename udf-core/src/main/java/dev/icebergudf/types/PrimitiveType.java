package dev.icebergudf.types;

import java.util.Locale;

/** The types that a name alone describes. */
public enum PrimitiveType implements Type {
  /** The type of a bare {@code NULL}. */
  UNKNOWN,
  BOOLEAN,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  DATE,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  TIMESTAMP_NS,
  TIMESTAMPTZ_NS,
  STRING,
  UUID,
  BINARY,
  VARIANT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
