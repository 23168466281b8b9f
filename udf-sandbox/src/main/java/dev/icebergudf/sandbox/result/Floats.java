package dev.icebergudf.sandbox.result;

import java.math.BigDecimal;
import java.math.MathContext;

/** Gives a float as a double, in this process and in Spark's, which has none of our libraries. */
public final class Floats {
  private Floats() {}

  /**
   * Goes by way of the fewest digits that tell the float from all others, so that 0.1 is not
   * 0.10000000149. {@link Float#toString} gives those only from Java 19.
   */
  public static double widen(float value) {
    if (!Float.isFinite(value) || value == 0) {
      return value;
    }
    for (int digits = 1; ; digits++) {
      String text = new BigDecimal(value).round(new MathContext(digits)).toString();
      if (Float.parseFloat(text) == value) {
        return Double.parseDouble(text);
      }
    }
  }
}
