package dev.icebergudf.cli.source;

import com.google.common.primitives.Doubles;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * By how much two numbers may differ and still count as the same.
 *
 * @param relative whether the amount is a percentage of the larger number
 */
public record Tolerance(BigDecimal amount, boolean relative) {
  public static final Tolerance NONE = new Tolerance(BigDecimal.ZERO, false);

  /** Reads {@code 0.005}, {@code 1e-6} or {@code 0.1%}. */
  public static Optional<Tolerance> parse(String text) {
    boolean relative = text.endsWith("%");
    Double amount = Doubles.tryParse(text.substring(0, text.length() - (relative ? 1 : 0)).strip());
    return amount == null || !Double.isFinite(amount) || amount < 0
        ? Optional.empty()
        : Optional.of(new Tolerance(BigDecimal.valueOf(amount), relative));
  }

  /** Infinity and NaN are near no number. */
  public boolean allows(Number one, Number other) {
    if (!Double.isFinite(one.doubleValue()) || !Double.isFinite(other.doubleValue())) {
      return false;
    }
    BigDecimal a = new BigDecimal(one.toString());
    BigDecimal b = new BigDecimal(other.toString());
    BigDecimal limit = relative ? a.abs().max(b.abs()).multiply(amount).movePointLeft(2) : amount;
    return a.subtract(b).abs().compareTo(limit) <= 0;
  }

  @Override
  public String toString() {
    return amount.stripTrailingZeros().toPlainString() + (relative ? "%" : "");
  }
}
