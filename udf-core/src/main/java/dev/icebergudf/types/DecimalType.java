package dev.icebergudf.types;

import static com.google.common.base.Preconditions.checkArgument;

/** A number of {@code precision} digits, {@code scale} of them after the point. */
public record DecimalType(int precision, int scale) implements Type {
  public DecimalType {
    checkArgument(
        precision >= 1 && precision <= 38, "a decimal's precision is 1 to 38, not %s", precision);
    checkArgument(
        scale >= 0 && scale <= precision, "a decimal's scale is 0 to its precision, not %s", scale);
  }

  @Override
  public String toString() {
    return "decimal(" + precision + "," + scale + ")";
  }
}
