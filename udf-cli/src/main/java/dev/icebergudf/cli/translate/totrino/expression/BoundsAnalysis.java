package dev.icebergudf.cli.translate.totrino.expression;

import static dev.icebergudf.cli.translate.sql.Bounds.ANY;
import static dev.icebergudf.cli.translate.sql.Bounds.between;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;

import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Works out the {@link Bounds} of Spark's expressions. */
final class BoundsAnalysis {
  /** Neither engine holds a text or a list this long. */
  private static final double MAX_SIZE = 1 << 30;

  /** The days of 10,000 years. */
  private static final double MAX_DAYS = 3_652_425;

  private BoundsAnalysis() {}

  /** The bounds of an expression, wherever some facts hold. */
  static Bounds of(SparkNode node, Facts facts, boolean ansi) {
    Bounds ofType = Bounds.of(SparkTypes.of(node));
    Bounds computed = compute(node, each -> of(each, facts, ansi));
    boolean mayWrap = !ansi && !ofType.contains(computed);
    return (mayWrap ? ofType : ofType.intersect(computed)).intersect(facts.bounds(node));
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
      case "If" -> child.apply(1).union(child.apply(2));
      case "CaseWhen" ->
          IntStream.range(0, node.children().size())
              .filter(i -> i % 2 == 1 || i == node.children().size() - 1)
              .mapToObj(child)
              .reduce(Bounds::union)
              .orElse(ANY);
      case "Coalesce", "Greatest", "Least" -> choice(node, of);
      case "Add" -> child.apply(0).plus(child.apply(1));
      case "Subtract" -> child.apply(0).plus(child.apply(1).negate());
      case "Multiply" -> child.apply(0).times(child.apply(1));
      case "UnaryMinus" -> child.apply(0).negate();
      case "Abs" -> between(0, child.apply(0).magnitude());
      case "Divide" -> quotient(node, child.apply(0), child.apply(1));
      case "IntegralDivide" -> quotient(node, child.apply(0), child.apply(1)).whole();
      case "Remainder", "Pmod" -> remainder(node, child.apply(0), child.apply(1));
      case "Floor", "Ceil" -> child.apply(0).whole();
      case "Round", "BRound" -> child.apply(1).min() >= 0 ? child.apply(0).whole() : ANY;
      case "Sum", "Average" -> child.apply(0).times(between(0, MAX_SIZE * MAX_SIZE));
      case "Exp" -> between(0, ANY.max());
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
    return Coercions.isImplicit(from, to) ? value : to == REAL ? ANY : value.whole();
  }

  /** Spark writes NULLIF as {@code IF(value = other, NULL, value)}. */
  private static Bounds nullIf(SparkNode choice, Function<SparkNode, Bounds> of) {
    if (choice.is("NullIf")) {
      return of.apply(choice);
    }
    Bounds value = of.apply(choice.child(2));
    boolean removesZero = of.apply(choice.child(0).child(1)).isWithin(0);
    return removesZero ? value.withoutZero() : value;
  }

  /** GREATEST is no less than an argument that is never null, and LEAST no greater. */
  private static Bounds choice(SparkNode node, Function<SparkNode, Bounds> of) {
    List<Bounds> parts = node.children().stream().map(of).toList();
    Bounds result = parts.stream().reduce(Bounds::union).orElse(ANY);
    for (int i = 0; i < parts.size(); i++) {
      if (node.is("Greatest") && !node.child(i).nullable() && parts.get(i).isFinite()) {
        result = result.intersect(between(parts.get(i).min(), ANY.max()));
      } else if (node.is("Least") && !node.child(i).nullable()) {
        result = result.intersect(between(ANY.min(), parts.get(i).max()));
      }
    }
    return result;
  }

  /** A divisor of zero gives no number, and any other exact one has a least size. */
  private static Bounds quotient(SparkNode node, Bounds dividend, Bounds divisor) {
    SparkNode written = node.child(1).is("Cast") ? node.child(1).child(0) : node.child(1);
    SqlType type = SparkTypes.of(written);
    double step = Coercions.isExact(type) ? Math.pow(10, -TrinoTypes.asDecimal(type).scale()) : 0;
    double least = Math.max(step, Math.max(divisor.min(), -divisor.max()));
    double most = !divisor.isFinite() ? ANY.max() : dividend.magnitude() / least;
    return between(dividend.min() >= 0 && divisor.min() >= 0 ? 0 : -most, most);
  }

  private static Bounds remainder(SparkNode node, Bounds dividend, Bounds divisor) {
    if (!dividend.isFinite()) {
      return ANY;
    }
    double most = divisor.magnitude() - (SparkTypes.of(node).isIntegral() ? 1 : 0);
    return between(
        dividend.min() >= 0 || (node.is("Pmod") && divisor.min() >= 0) ? 0 : -most, most);
  }
}
