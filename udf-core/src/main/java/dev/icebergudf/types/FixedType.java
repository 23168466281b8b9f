package dev.icebergudf.types;

import static com.google.common.base.Preconditions.checkArgument;

/** A byte string of one length. */
public record FixedType(int length) implements Type {
  public FixedType {
    checkArgument(length >= 1, "a fixed type's length is at least 1, not %s", length);
  }

  @Override
  public String toString() {
    return "fixed[" + length + "]";
  }
}
