package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.coalesce;
import static dev.icebergudf.cli.translate.sql.Conditions.comparison;
import static dev.icebergudf.cli.translate.sql.Conditions.in;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.not;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Conditions.predicate;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.infix;
import static dev.icebergudf.cli.translate.sql.Nulls.noneIsNull;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.DayFilter;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import dev.icebergudf.cli.translate.totrino.expression.SparkTypes;
import dev.icebergudf.sandbox.plan.SparkNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Comparisons and logic. In Spark, NaN is the greatest number, and a null within a list is a value.
 */
final class ComparisonRules {
  private ComparisonRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("=", "EqualTo", call -> DayFilter.rewrite(call, "=").orElseGet(() -> equality(call)));
    rules.add("<", "LessThan", call -> order(call, "<"));
    rules.add("<=", "LessThanOrEqual", call -> order(call, "<="));
    rules.add(">", "GreaterThan", call -> order(call, ">"));
    rules.add(">=", "GreaterThanOrEqual", call -> order(call, ">="));
    rules.add("<=>", "EqualNullSafe", ComparisonRules::nullSafeEquality);
    rules.rewritten("equal_null", "EqualNull");
    rules.add("IN", "In", ComparisonRules::inList);
    rules.add("BETWEEN", "Between", ComparisonRules::between);
    rules.add("IS NULL", "IsNull", call -> nullTest(call, "IS NULL"));
    rules.add("IS NOT NULL", "IsNotNull", call -> nullTest(call, "IS NOT NULL"));
    rules.add("AND", "And", call -> connective(call, Precedence.AND));
    rules.add("OR", "Or", call -> connective(call, Precedence.OR));
    rules.add("NOT", "Not", ComparisonRules::negation);
    rules.add("isnan", "IsNaN", call -> coalesce(call("is_nan", call.argument(0)), FALSE));
  }

  private static Sql nullTest(SparkCall call, String words) {
    call.require(
        call.typeOf(0) != UNKNOWN || call.loose(0).isConstant(),
        "Trino does not evaluate an operand that has no type");
    return predicate(call.loose(0), words);
  }

  private static Sql connective(SparkCall call, Precedence operator) {
    Sql left = call.loose(0);
    Sql right = call.loose(1);
    if (left.isConstant() || right.isConstant()) {
      return infix(left, operator.name(), operator, right);
    }
    return operator == Precedence.AND ? and(left, right) : or(left, right);
  }

  /** Spark reads {@code a <> b} and {@code a NOT IN (...)} as NOT of the plain operator. */
  private static Sql negation(SparkCall call) {
    Sql operand = call.loose(0);
    boolean isInfix = call.child(0).span().equals(call.node().span());
    if (isInfix && operand.form() instanceof Sql.Operation plain) {
      List<Sql> parts = plain.operands();
      String operator = plain.operator();
      String negated =
          switch (operator) {
            case "=" -> call.body().text(call.node()).contains("!=") ? "!=" : "<>";
            case "IS NOT DISTINCT FROM" -> "IS DISTINCT FROM";
            case "IN", "LIKE", "BETWEEN" -> "NOT " + operator;
            default -> "";
          };
      if (!negated.isEmpty()) {
        return parts.size() == 2
            ? comparison(parts.get(0), negated, parts.get(1))
            : predicate(
                parts.get(0),
                negated,
                parts.get(1),
                operator.equals("LIKE") ? "ESCAPE" : "AND",
                parts.get(2));
      }
    }
    return not(operand);
  }

  private static Sql nullSafeEquality(SparkCall call) {
    List<Sql> sides = call.unified(call.node().children());
    return comparison(sides.get(0), "IS NOT DISTINCT FROM", sides.get(1));
  }

  private static Sql equality(SparkCall call) {
    List<Sql> sides = call.unified(call.node().children());
    Sql left = sides.get(0);
    Sql right = sides.get(1);
    if (!call.typeOf(0).parts().isEmpty()) {
      return onlyIf(noneIsNull(left, right), comparison(left, "IS NOT DISTINCT FROM", right));
    }
    return withNaN(
        call, comparison(left, "=", right), and(isNaN(call, 0, left), isNaN(call, 1, right)));
  }

  private static Sql order(SparkCall call, String operator) {
    Optional<Sql> range = DayFilter.rewrite(call, operator);
    if (range.isPresent()) {
      return range.get();
    }
    requireOrdered(call, call.typeOf(0));
    List<Sql> sides = call.unified(call.node().children());
    int greater = operator.startsWith(">") ? 0 : 1;
    Sql lesser = sides.get(1 - greater);
    Sql lesserIsNaN = isNaN(call, 1 - greater, lesser);
    Sql lesserIsBelow =
        operator.endsWith("=") || lesserIsNaN.is(false) ? isNotNull(lesser) : not(lesserIsNaN);
    return withNaN(
        call,
        comparison(sides.get(0), operator, sides.get(1)),
        and(isNaN(call, greater, sides.get(greater)), lesserIsBelow));
  }

  /** No engine can skip files by a test for NaN, so a filter that could do so stays plain. */
  private static Sql withNaN(SparkCall call, Sql plain, Sql trueForNaN) {
    if (!trueForNaN.is(false)
        && call.isFilter()
        && call.node().children().stream().allMatch(ComparisonRules::isPlain)) {
      call.note(Difference.NAN_ORDER);
      return plain;
    }
    return or(plain, trueForNaN);
  }

  private static boolean isPlain(SparkNode operand) {
    return operand.is("Cast", "GetStructField")
        ? isPlain(operand.child(0))
        : operand.children().isEmpty();
  }

  static Sql isNaN(SparkCall call, int index, Sql value) {
    return mayBeNaN(call, call.child(index)) ? call("is_nan", value) : FALSE;
  }

  static boolean mayBeNaN(SparkCall call, SparkNode operand) {
    return SparkTypes.of(operand).isFloating() && !call.bounds(operand).isFinite();
  }

  static void noteNaN(SparkCall call, SqlType type) {
    if (type.contains(SqlType::isFloating)) {
      call.note(Difference.NAN_ORDER);
    }
  }

  static void requireOrdered(SparkCall call, SqlType type) {
    call.require(
        type.parts().isEmpty(), "the engines order lists and structs that hold nulls differently");
  }

  private static Sql inList(SparkCall call) {
    List<Sql> values = call.unified(call.node().children());
    Sql value = values.get(0);
    List<Sql> items = values.subList(1, values.size());
    if (!call.typeOf(0).parts().isEmpty()) {
      call.require(
          items.stream().noneMatch(Sql::nullable),
          "the engines compare rows that hold nulls differently");
      return onlyIf(
          isNotNull(value),
          or(items.stream().map(item -> comparison(value, "IS NOT DISTINCT FROM", item)).toList()));
    }
    if (mayBeNaN(call, call.child(0))
        && call.node().children().stream().skip(1).anyMatch(item -> mayBeNaN(call, item))) {
      call.note(Difference.NAN_ORDER);
    }
    return in(value, "IN", items);
  }

  /** Spark has made two comparisons of it, which may each have cast the value in its own way. */
  private static Sql between(SparkCall call) {
    SparkNode low = call.child(0).child(0);
    SparkNode high = call.child(0).child(1);
    SqlType type = SparkTypes.of(low.child(0));
    boolean isPlain =
        type.parts().isEmpty()
            && DayFilter.columnOf(low.child(0)).isEmpty()
            && Stream.of(low.child(1), high.child(1))
                .noneMatch(
                    end -> mayBeNaN(call, end) || (end.nullable() && mayBeNaN(call, low.child(0))));
    if (isPlain) {
      List<Sql> parts =
          Stream.of(low.child(0), high.child(0), low.child(1), high.child(1))
              .map(call::loose)
              .toList();
      SqlType other = SparkTypes.of(high.child(0));
      boolean isOneType =
          type.equals(other) || (Coercions.isExact(type) && Coercions.isExact(other));
      if (isOneType && parts.get(0).isSameAs(parts.get(1))) {
        List<Sql> same = Coercions.unify(List.of(parts.get(0), parts.get(2), parts.get(3)), type);
        if (type.equals(other) || Coercions.commonType(parts).isPresent()) {
          return predicate(same.get(0), "BETWEEN", same.get(1), "AND", same.get(2));
        }
      }
    }
    Sql both = call.loose(0);
    call.require(!both.has(Sql.Trait.VOLATILE), "its value would be evaluated twice");
    return both;
  }
}
