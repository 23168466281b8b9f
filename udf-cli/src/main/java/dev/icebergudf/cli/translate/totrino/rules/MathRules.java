package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.isNotNull;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Conditions.predicate;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.divide;
import static dev.icebergudf.cli.translate.sql.Expressions.lambda;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.INTEGER;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.atLeast;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.failIf;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.onlyIf;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Conditions;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import java.util.ArrayList;
import java.util.List;

/** Functions of doubles, and of the bits of whole numbers. */
final class MathRules {
  private static final int MAX_FACTORIAL = 20;

  private MathRules() {}

  static void addTo(RuleTable.Family rules) {
    for (String kind :
        List.of(
            "Sqrt", "Cbrt", "Exp", "Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh",
            "Tanh")) {
      String name = Ascii.toLowerCase(kind);
      rules.add(name, kind, call -> call(name, call.loose(0)));
    }
    rules.add("degrees", "ToDegrees", call -> call("degrees", call.loose(0)));
    rules.add("radians", "ToRadians", call -> call("radians", call.loose(0)));
    rules.same("pi", "Pi");
    rules.same("e", "EulerNumber");
    rules.same("sign", "Signum");
    rules.add(
        "power", "Pow", call -> call(call.spelling("power", "pow"), call.loose(0), call.loose(1)));
    rules.add(
        "atan2",
        "Atan2",
        call -> call("atan2", withoutNegativeZero(call, 0), withoutNegativeZero(call, 1)));
    rules.add("cot", "Cot", call -> divide(literal(1), call("tan", call.loose(0))));
    rules.add("sec", "Sec", call -> divide(literal(1), call("cos", call.loose(0))));
    rules.add("csc", "Csc", call -> divide(literal(1), call("sin", call.loose(0))));
    rules.add("ln", "Log", call -> logarithm(call, "ln"));
    rules.add("log2", "Log2", call -> logarithm(call, "log2"));
    rules.add("log10", "Log10", call -> logarithm(call, "log10"));
    rules.add("log", "Logarithm", call -> logarithm(call, "log"));
    rules.add("log1p", "Log1p", MathRules::log1p);
    rules.add("expm1", "Expm1", MathRules::expm1);
    rules.add("factorial", "Factorial", MathRules::factorial);
    rules.add("width_bucket", "WidthBucket", MathRules::widthBucket);
    rules.add("rand", "Rand", MathRules::random);

    rules.add("&", "BitwiseAnd", call -> bitwise(call, "bitwise_and"));
    rules.add("|", "BitwiseOr", call -> bitwise(call, "bitwise_or"));
    rules.add("^", "BitwiseXor", call -> bitwise(call, "bitwise_xor"));
    rules.add("~", "BitwiseNot", call -> bitwise(call, "bitwise_not"));
    rules.add("shiftleft", "ShiftLeft", call -> shift(call, "bitwise_left_shift"));
    rules.add("shiftright", "ShiftRight", call -> shift(call, "bitwise_right_shift_arithmetic"));
    rules.add(
        "shiftrightunsigned", "ShiftRightUnsigned", call -> shift(call, "bitwise_right_shift"));
    rules.add("bit_count", "BitwiseCount", MathRules::bitCount);
    rules.add("bit_get", "BitwiseGet", MathRules::bit);
  }

  /** Spark adds zero to each argument of {@code atan2}. */
  private static Sql withoutNegativeZero(SparkCall call, int index) {
    Sql value = call.loose(index);
    return Coercions.isExact(value.type()) || call.bounds(index).excludesZero()
        ? value
        : plus(value, literal(0));
  }

  /** Spark gives null for an argument that is not positive. */
  private static Sql logarithm(SparkCall call, String function) {
    List<Sql> arguments = new ArrayList<>();
    List<Sql> undefined = new ArrayList<>();
    for (int i = 0; i < call.arity(); i++) {
      Bounds bounds = call.bounds(i);
      arguments.add(call.loose(i));
      boolean isPositive =
          call.child(i).is("EulerNumber") || (bounds.min() >= 0 && bounds.excludesZero());
      undefined.add(isPositive ? FALSE : compare(call.loose(i), "<=", 0));
    }
    boolean isNatural = call.arity() == 2 && call.child(0).is("EulerNumber");
    return ifElse(
        or(undefined), NULL, isNatural ? call("ln", arguments.get(1)) : call(function, arguments));
  }

  /** Near zero, {@code 1 + x} loses digits of x, and the quotient puts them back. */
  private static Sql log1p(SparkCall call) {
    Sql x = call.argument(0);
    Sql sum = plus(literal(1), x);
    return choose(
        List.of(
            new Conditions.When(compare(x, "<=", -1), NULL),
            new Conditions.When(compare(sum, "=", 1), x),
            new Conditions.When(
                compare(x, "<", 1), divide(times(call("ln", sum), x), minus(sum, literal(1))))),
        call("ln", sum));
  }

  /** Near zero, {@code exp(x) - 1} loses its digits, and the product does not. */
  private static Sql expm1(SparkCall call) {
    Sql x = call.argument(0);
    Sql half = divide(x, literal(2));
    return ifElse(
        compare(call("abs", x), "<", 1),
        times(times(literal(2), call("exp", half)), call("sinh", half)),
        minus(call("exp", x), literal(1)));
  }

  private static Sql factorial(SparkCall call) {
    Sql n = call.loose(0);
    Sql product = call.body().variables().variable("product", BIGINT);
    Sql factor = call.body().variables().variable("i", BIGINT);
    return onlyIf(
        predicate(n, "BETWEEN", literal(0), "AND", literal(MAX_FACTORIAL)),
        call(
            "reduce",
            call("sequence", literal(1), atLeast(n, call.bounds(0), 1)),
            Coercions.fit(literal(1), BIGINT),
            lambda(List.of(product, factor), times(product, factor)),
            lambda(product, product)));
  }

  /** Trino fails for the bounds and counts for which Spark gives null. */
  private static Sql widthBucket(SparkCall call) {
    return call.attempt(
        call("width_bucket", call.loose(0), call.loose(1), call.loose(2), call.loose(3)));
  }

  private static Sql random(SparkCall call) {
    call.require(call.node().flag("hideSeed"), "Trino's random numbers take no seed");
    return call(call.spelling("rand", "random")).with(Sql.Trait.VOLATILE);
  }

  private static Sql bitwise(SparkCall call, String function) {
    return call(function, call.node().children().stream().map(call::loose).toList()).typed(BIGINT);
  }

  /** Spark takes the count modulo the width of the type. */
  private static Sql shift(SparkCall call, String function) {
    int mask = call.type().bits() - 1;
    Bounds bounds = call.bounds(1);
    Sql count =
        bounds.min() >= 0 && bounds.max() <= mask
            ? call.argument(1)
            : cast(call("bitwise_and", call.loose(1), literal(mask)), INTEGER);
    return call(function, call.argument(0), count);
  }

  private static Sql bitCount(SparkCall call) {
    return call.typeOf(0) == BOOLEAN
        ? cast(call.argument(0), INTEGER)
        : call("bit_count", call.loose(0), literal(Long.SIZE)).typed(BIGINT);
  }

  private static Sql bit(SparkCall call) {
    Sql value = call.argument(0);
    Sql position = call.argument(1);
    Sql isOutside = or(compare(position, "<", 0), compare(position, ">=", value.type().bits()));
    Sql bit =
        call("bitwise_and", call("bitwise_right_shift_arithmetic", value, position), literal(1));
    return failIf(
        and(isOutside, isNotNull(value)),
        "The position of a bit is out of range",
        bit.typed(BIGINT));
  }
}
