package dev.icebergudf.cli.translate.sql;

import dev.icebergudf.cli.translate.sql.SqlType.ArrayOf;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import java.util.Arrays;

/**
 * What a number can be when it is not null, or each number of an array. Guards that this rules out
 * are not written. A double whose bounds are not finite may be NaN.
 *
 * @param isWhole whether it has no fraction
 */
public record Bounds(double min, double max, boolean excludesZero, boolean isWhole) {
  public static final Bounds ANY = between(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** The length of a text or an array. Neither engine holds a value of a gigabyte. */
  public static final Bounds LENGTH = between(0, 1e9).whole();

  public Bounds {
    excludesZero |= min > 0 || max < 0;
  }

  public static Bounds between(double min, double max) {
    return Double.isNaN(min) || Double.isNaN(max) ? ANY : new Bounds(min, max, false, false);
  }

  public static Bounds exactly(double number) {
    return Double.isFinite(number)
        ? new Bounds(number, number, number != 0, number == Math.rint(number))
        : ANY;
  }

  public static Bounds of(SqlType type) {
    if (type instanceof Decimal decimal) {
      double limit = Math.pow(10, decimal.integerDigits());
      return new Bounds(-limit, limit, false, decimal.scale() == 0);
    }
    if (type.isIntegral()) {
      double limit = Math.pow(2, type.bits() - 1);
      return between(-limit, limit - 1).whole();
    }
    return type instanceof ArrayOf array ? of(array.element()) : ANY;
  }

  public Bounds whole() {
    return new Bounds(Math.floor(min), Math.ceil(max), excludesZero && isWhole, true);
  }

  public Bounds withoutZero() {
    return new Bounds(isWhole && min == 0 ? 1 : min, max, true, isWhole);
  }

  /** Whether it is neither NaN nor infinite. */
  public boolean isFinite() {
    return Double.isFinite(min) && Double.isFinite(max);
  }

  public double magnitude() {
    return Math.max(Math.abs(min), Math.abs(max));
  }

  public boolean isWithin(double limit) {
    return magnitude() <= limit;
  }

  public boolean holds(double number) {
    return min <= number && number <= max && !(number == 0 && excludesZero);
  }

  public boolean contains(Bounds other) {
    return min <= other.min && other.max <= max;
  }

  /** Whether an exact type holds every such number. A double is not exact near 2^63. */
  public boolean fits(SqlType exact) {
    Bounds room = of(exact);
    return room.contains(this) && magnitude() < (exact.isIntegral() ? 9e18 : room.max);
  }

  public Bounds union(Bounds other) {
    return new Bounds(
        Math.min(min, other.min),
        Math.max(max, other.max),
        excludesZero && other.excludesZero,
        isWhole && other.isWhole);
  }

  public Bounds intersect(Bounds other) {
    return new Bounds(
        /* min= */ Math.max(min, other.min),
        /* max= */ Math.min(max, other.max),
        excludesZero || other.excludesZero,
        isWhole || other.isWhole);
  }

  /** What is left of these bounds in a type, since a number outside of it is an error. */
  public Bounds limitedTo(SqlType type) {
    return intersect(of(type));
  }

  public Bounds negate() {
    return new Bounds(-max, -min, excludesZero, isWhole);
  }

  public Bounds abs() {
    return new Bounds(Math.max(0, Math.max(min, -max)), magnitude(), excludesZero, isWhole);
  }

  public Bounds plus(Bounds other) {
    return spanning(other, min + other.min, max + other.max);
  }

  public Bounds times(Bounds other) {
    return spanning(other, min * other.min, min * other.max, max * other.min, max * other.max);
  }

  /** The bounds of a quotient, before it is rounded. */
  public Bounds dividedBy(Bounds other) {
    double least = Math.max(other.abs().min, other.isWhole && other.excludesZero ? 1 : 0);
    double limit = magnitude() / least;
    if (!Double.isFinite(limit) || !other.isFinite()) {
      return ANY;
    }
    return between(min >= 0 && other.min >= 0 ? 0 : -limit, limit);
  }

  /** The bounds of a remainder, which has the sign of the dividend. */
  public Bounds remainder(Bounds other) {
    if (!isFinite() || !other.isFinite()) {
      return ANY;
    }
    double limit = other.magnitude() - (isWhole && other.isWhole ? 1 : 0);
    return spanning(other, Math.max(Math.min(min, 0), -limit), Math.min(Math.max(max, 0), limit));
  }

  private Bounds spanning(Bounds other, double... corners) {
    Bounds span =
        between(
            Arrays.stream(corners).min().orElseThrow(), Arrays.stream(corners).max().orElseThrow());
    return new Bounds(span.min, span.max, span.excludesZero, isWhole && other.isWhole);
  }
}
