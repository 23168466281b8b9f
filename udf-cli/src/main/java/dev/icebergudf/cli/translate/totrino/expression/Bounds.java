package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.SMALLINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.TINYINT;

import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What is known of a number that is not null, which tells a rule that a guard is needless. If it
 * has an infinite bound, it may also be NaN.
 */
public record Bounds(double low, double high, boolean excludesZero) {
  static final Bounds ANY = between(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** Neither engine holds a text or a list this long. */
  private static final double MAX_SIZE = 1 << 30;

  /** The days of 10,000 years. */
  private static final double MAX_DAYS = 3_652_425;

  public static Bounds between(double low, double high) {
    return Double.isNaN(low) || Double.isNaN(high)
        ? ANY
        : new Bounds(low, high, low > 0 || high < 0);
  }

  public static Bounds of(SqlType type) {
    if (type instanceof SqlType.Decimal decimal) {
      double limit = Math.pow(10, decimal.integerDigits());
      return between(-limit, limit);
    }
    if (!type.isIntegral()) {
      return ANY;
    }
    double limit = Math.pow(2, bits(type) - 1);
    return between(-limit, limit - 1);
  }

  /** The width of an integral type. */
  public static int bits(SqlType type) {
    return Byte.SIZE << List.of(TINYINT, SMALLINT, INTEGER, BIGINT).indexOf(type);
  }

  /** The bounds of an expression, wherever some facts hold. */
  static Bounds of(SparkNode node, Facts facts, boolean ansi) {
    Bounds ofType = of(SparkTypes.of(node));
    Bounds computed = compute(node, each -> of(each, facts, ansi));
    boolean mayWrap = !ansi && !ofType.contains(computed);
    return (mayWrap ? ofType : ofType.and(computed)).and(facts.bounds(node));
  }

  private static Bounds compute(SparkNode node, Function<SparkNode, Bounds> of) {
    IntFunction<Bounds> child = i -> of.apply(node.child(i));
    return switch (node.kind()) {
      case "Literal" ->
          node.find("value", Number.class)
              .map(value -> between(value.doubleValue(), value.doubleValue()))
              .orElse(between(1, 1));
      case "Cast" -> cast(SparkTypes.of(node.child(0)), SparkTypes.of(node), child.apply(0));
      case "Alias",
          "UnaryPositive",
          "AggregateExpression",
          "WindowExpression",
          "Min",
          "Max",
          "Extract",
          "Nvl",
          "ZeroIfNull" ->
          child.apply(0);
      case "NullIf", "NullIfZero" -> nullIf(node.child(0), of);
      case "If" -> child.apply(1).or(child.apply(2));
      case "CaseWhen" ->
          IntStream.range(0, node.children().size())
              .filter(i -> i % 2 == 1 || i == node.children().size() - 1)
              .mapToObj(child)
              .reduce(Bounds::or)
              .orElse(ANY);
      case "Coalesce", "Greatest", "Least" -> choice(node, of);
      case "Add" -> child.apply(0).plus(child.apply(1));
      case "Subtract" -> child.apply(0).plus(child.apply(1).negated());
      case "Multiply" -> child.apply(0).times(child.apply(1));
      case "UnaryMinus" -> child.apply(0).negated();
      case "Abs" -> between(0, child.apply(0).magnitude());
      case "Divide" -> quotient(node, child.apply(0), child.apply(1));
      case "IntegralDivide" -> quotient(node, child.apply(0), child.apply(1)).rounded();
      case "Remainder", "Pmod" -> remainder(node, child.apply(0), child.apply(1));
      case "Floor", "Ceil" -> child.apply(0).rounded();
      case "Round", "BRound" -> child.apply(1).low >= 0 ? child.apply(0).rounded() : ANY;
      case "Sum", "Average" -> child.apply(0).times(between(0, MAX_SIZE * MAX_SIZE));
      case "Rand" -> between(0, 1);
      case "Year", "YearOfWeek" -> between(0, 10_000);
      case "Quarter" -> between(1, 4);
      case "Month" -> between(1, 12);
      case "DayOfWeek" -> between(1, 7);
      case "WeekDay" -> between(0, 6);
      case "DayOfMonth", "WeekOfYear" -> between(1, 53);
      case "DayOfYear" -> between(1, 366);
      case "Hour", "Minute", "Second" -> between(0, 59);
      case "DateDiff", "UnixDate", "MonthsBetween" -> between(-MAX_DAYS, MAX_DAYS);
      case "UnixTimestamp", "ToUnixTimestamp", "UnixSeconds" ->
          between(-MAX_DAYS * 86_400, MAX_DAYS * 86_400);
      case "Length",
          "OctetLength",
          "StringInstr",
          "StringLocate",
          "ArraySize",
          "ArrayPosition",
          "Levenshtein",
          "RegExpCount",
          "Ascii",
          "FindInSet" ->
          between(0, MAX_SIZE);
      case "Size" -> between(node.flag("legacySizeOfNull") ? -1 : 0, MAX_SIZE);
      case "Count", "CountIf" -> between(0, MAX_SIZE * MAX_SIZE);
      case "RowNumber", "Rank", "DenseRank", "NTile" -> between(1, MAX_SIZE);
      default -> ANY;
    };
  }

  private static Bounds cast(SqlType from, SqlType to, Bounds value) {
    if (!from.isNumeric() || !to.isNumeric()) {
      return from == BOOLEAN ? between(0, 1) : ANY;
    }
    return Coercions.isImplicit(from, to) ? value : to == REAL ? ANY : value.rounded();
  }

  /** Spark writes NULLIF as {@code IF(value = other, NULL, value)}. */
  private static Bounds nullIf(SparkNode choice, Function<SparkNode, Bounds> of) {
    if (choice.is("NullIf")) {
      return of.apply(choice);
    }
    Bounds value = of.apply(choice.child(2));
    boolean removesZero = of.apply(choice.child(0).child(1)).equals(between(0, 0));
    return new Bounds(value.low, value.high, value.excludesZero || removesZero);
  }

  /** GREATEST is no less than an argument that is never null, and LEAST no greater. */
  private static Bounds choice(SparkNode node, Function<SparkNode, Bounds> of) {
    List<Bounds> parts = node.children().stream().map(of).toList();
    Bounds result = parts.stream().reduce(Bounds::or).orElse(ANY);
    for (int i = 0; i < parts.size(); i++) {
      if (node.is("Greatest") && !node.child(i).nullable() && !parts.get(i).mayBeNaN()) {
        result = result.and(between(parts.get(i).low, ANY.high));
      } else if (node.is("Least") && !node.child(i).nullable()) {
        result = result.and(between(ANY.low, parts.get(i).high));
      }
    }
    return result;
  }

  /** A divisor of zero gives no number, and any other exact one has a least size. */
  private static Bounds quotient(SparkNode node, Bounds dividend, Bounds divisor) {
    SparkNode written = node.child(1).is("Cast") ? node.child(1).child(0) : node.child(1);
    SqlType type = SparkTypes.of(written);
    double step = Coercions.isExact(type) ? Math.pow(10, -Coercions.asDecimal(type).scale()) : 0;
    double least = Math.max(step, Math.max(divisor.low, -divisor.high));
    double most = divisor.mayBeNaN() ? ANY.high : dividend.magnitude() / least;
    return between(dividend.low >= 0 && divisor.low >= 0 ? 0 : -most, most);
  }

  private static Bounds remainder(SparkNode node, Bounds dividend, Bounds divisor) {
    if (dividend.mayBeNaN()) {
      return ANY;
    }
    double most = divisor.magnitude() - (SparkTypes.of(node).isIntegral() ? 1 : 0);
    return between(dividend.low >= 0 || (node.is("Pmod") && divisor.low >= 0) ? 0 : -most, most);
  }

  public boolean mayBeNaN() {
    return Double.isInfinite(low) || Double.isInfinite(high);
  }

  public double magnitude() {
    return Math.max(Math.abs(low), Math.abs(high));
  }

  /** Whether every such number fits an integral or decimal type. */
  public boolean fits(SqlType type) {
    // A double cannot tell the largest long from the number after it.
    return of(type).contains(this)
        && (type.isIntegral() ? magnitude() < 0x1p63 : magnitude() < of(type).high);
  }

  private boolean contains(Bounds other) {
    return low <= other.low && other.high <= high;
  }

  public Bounds plus(Bounds other) {
    return between(low + other.low, high + other.high);
  }

  public Bounds negated() {
    return new Bounds(-high, -low, excludesZero);
  }

  public Bounds times(Bounds other) {
    DoubleSummaryStatistics corners =
        DoubleStream.of(low * other.low, low * other.high, high * other.low, high * other.high)
            .summaryStatistics();
    return between(corners.getMin(), corners.getMax());
  }

  private Bounds rounded() {
    return between(Math.floor(low), Math.ceil(high));
  }

  Bounds and(Bounds other) {
    Bounds both = between(Math.max(low, other.low), Math.min(high, other.high));
    return new Bounds(both.low, both.high, both.excludesZero || excludesZero || other.excludesZero);
  }

  private Bounds or(Bounds other) {
    return new Bounds(
        Math.min(low, other.low), Math.max(high, other.high), excludesZero && other.excludesZero);
  }
}
