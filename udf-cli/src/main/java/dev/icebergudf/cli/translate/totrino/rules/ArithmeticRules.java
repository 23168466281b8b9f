package dev.icebergudf.cli.translate.totrino.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.and;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.divide;
import static dev.icebergudf.cli.translate.sql.Expressions.infix;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.minus;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.plus;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.Nulls.noneIsNull;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.failIf;
import static dev.icebergudf.cli.translate.totrino.expression.Guards.roomy;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.totrino.expression.Coercions;
import dev.icebergudf.cli.translate.totrino.expression.Mode;
import dev.icebergudf.cli.translate.totrino.expression.RuleTable;
import dev.icebergudf.cli.translate.totrino.expression.SparkCall;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The operators of arithmetic. Spark has brought the operands to one type, but for decimals. */
final class ArithmeticRules {
  private static final String DIVISION_BY_ZERO = "Division by zero";

  private ArithmeticRules() {}

  static void addTo(RuleTable.Family rules) {
    rules.add("+", "Add", call -> exact(call, "+", call.bounds(0).plus(call.bounds(1))));
    rules.add(
        "-", "Subtract", call -> exact(call, "-", call.bounds(0).plus(call.bounds(1).negate())));
    rules.add("*", "Multiply", call -> exact(call, "*", call.bounds(0).times(call.bounds(1))));
    rules.add("/", "Divide", ArithmeticRules::quotient);
    rules.add("%", "Remainder", ArithmeticRules::remainder);
    rules.add("div", "IntegralDivide", ArithmeticRules::integralQuotient);
    rules.add("pmod", "Pmod", ArithmeticRules::positiveRemainder);
    rules.add("negative", "UnaryMinus", call -> signed(call, value -> prefix("-", value)));
    rules.add("positive", "UnaryPositive", call -> call.loose(0));
    rules.add("abs", "Abs", call -> signed(call, value -> call("abs", value)));
    rules.rewritten("try_add", "TryAdd");
    rules.rewritten("try_subtract", "TrySubtract");
    rules.rewritten("try_multiply", "TryMultiply");
    rules.rewritten("try_divide", "TryDivide");
    rules.rewritten("try_mod", "TryMod");
  }

  private static Sql operation(Sql left, String operator, Sql right) {
    return infix(
        left,
        operator,
        "+-".contains(operator) ? Precedence.ADDITION : Precedence.MULTIPLICATION,
        right);
  }

  private static Sql exact(SparkCall call, String operator, Bounds bounds) {
    SqlType type = call.type();
    if (type instanceof SqlType.Decimal decimal) {
      return onOverflow(
          call,
          decimalOperation(call, operator, decimal),
          decimal.precision() < SqlType.Decimal.MAX_PRECISION);
    }
    List<Sql> sides = call.unified(call.node().children());
    SqlType actual = Coercions.commonType(sides).orElseThrow();
    if (type.isIntegral()
        && !actual.equals(type)
        && !(actual.isIntegral() && Coercions.isImplicit(type, actual))) {
      sides = call.arguments();
      actual = type;
    }
    Sql result = operation(sides.get(0), operator, sides.get(1)).typed(actual);
    boolean fits = type.isFloating() || bounds.fits(type);
    return onOverflow(call, fits ? result : Coercions.fit(result, type), fits);
  }

  /** Takes an operation that fails if its result does not fit, as Spark's does in ANSI mode. */
  private static Sql onOverflow(SparkCall call, Sql result, boolean fits) {
    Mode mode = Mode.of(call);
    if (fits || mode == Mode.ANSI) {
      return result;
    }
    if (mode == Mode.LEGACY && call.type().isIntegral()) {
      call.note(Difference.OVERFLOW);
      return result;
    }
    return call.attempt(result);
  }

  /**
   * Where 38 digits hold any result, both engines give the exact one. Past that, each gives up
   * digits of the fraction by its own rule, so Trino's result is rounded to Spark's type.
   */
  private static Sql decimalOperation(SparkCall call, String operator, SqlType.Decimal wanted) {
    Sql left = call.loose(0);
    Sql right = call.loose(1);
    if (wanted.precision() < SqlType.Decimal.MAX_PRECISION
        && Stream.of(left, right).anyMatch(each -> each.type() instanceof SqlType.Decimal)) {
      SqlType.Decimal loose = unbounded(left, operator, right);
      if (loose.precision() <= SqlType.Decimal.MAX_PRECISION) {
        return operation(left, operator, right).typed(loose);
      }
    }
    left = call.argument(0);
    right = call.argument(1);
    SqlType.Decimal whole = unbounded(left, operator, right);
    int room = SqlType.Decimal.MAX_PRECISION - whole.integerDigits();
    int scale = Math.min(whole.scale(), operator.equals("*") ? Math.max(room, 6) : room + 1);
    call.require(
        scale >= wanted.scale(), "Trino keeps fewer digits of a result that needs more than 38");
    boolean hasLessRoom = operator.equals("*") ? scale < whole.scale() : scale > wanted.scale();
    if (hasLessRoom) {
      call.note(Difference.DECIMAL_DIGITS);
    }
    SqlType actual =
        new SqlType.Decimal(Math.min(whole.precision(), SqlType.Decimal.MAX_PRECISION), scale);
    Sql result = operation(left, operator, right).typed(actual);
    return Coercions.fit(result, wanted);
  }

  /** The type of Trino's result, if there were no limit to its digits. */
  private static SqlType.Decimal unbounded(Sql left, String operator, Sql right) {
    SqlType.Decimal a = TrinoTypes.asDecimal(left.type());
    SqlType.Decimal b = TrinoTypes.asDecimal(right.type());
    if (operator.equals("*")) {
      return new SqlType.Decimal(a.precision() + b.precision(), a.scale() + b.scale());
    }
    int scale = Math.max(a.scale(), b.scale());
    return new SqlType.Decimal(Math.max(a.integerDigits(), b.integerDigits()) + scale + 1, scale);
  }

  /** For decimals of the same types, the engines give a quotient the same digits. */
  private static Sql quotient(SparkCall call) {
    if (call.type() instanceof SqlType.Decimal decimal) {
      Sql left = call.loose(0);
      Sql right = call.argument(1);
      boolean isCoercedAlike = TrinoTypes.asDecimal(left.type()).equals(call.typeOf(0));
      boolean fits = decimal.precision() < SqlType.Decimal.MAX_PRECISION;
      // The TRY against an overflow also catches a division by zero.
      Sql result =
          divide(isCoercedAlike ? left : call.argument(0), fits ? divisor(call, right) : right);
      return onOverflow(call, result.typed(decimal), fits);
    }
    List<Sql> sides = call.unified(call.node().children());
    return unlessByZero(call, divide(sides.get(0), divisor(call, sides.get(1))));
  }

  private static Sql remainder(SparkCall call) {
    List<Sql> sides = sameType(call);
    Sql divisor = divisor(call, sides.get(1));
    Sql result =
        call.isWritten("mod\\s*\\(")
            ? call("mod", sides.get(0), divisor)
            : modulo(sides.get(0), divisor);
    return unlessByZero(call, result.typed(remainderType(call, sides)));
  }

  private static List<Sql> sameType(SparkCall call) {
    return call.type() instanceof SqlType.Decimal
        ? call.arguments()
        : call.unified(call.node().children());
  }

  private static SqlType remainderType(SparkCall call, List<Sql> sides) {
    return call.type() instanceof SqlType.Decimal
        ? call.type()
        : Coercions.commonType(sides).orElseThrow();
  }

  /** Outside ANSI mode, Spark gives null for a divisor of zero. */
  private static Sql divisor(SparkCall call, Sql value) {
    return Mode.of(call) == Mode.ANSI || call.bounds(1).excludesZero()
        ? value
        : call("nullif", value, literal(0)).typed(value.type());
  }

  /** In ANSI mode it fails, which Trino does only for exact numbers. */
  private static Sql unlessByZero(SparkCall call, Sql result) {
    if (Mode.of(call) != Mode.ANSI || !call.type().isFloating() || call.bounds(1).excludesZero()) {
      return result;
    }
    return failIf(
        and(compare(call.loose(1), "=", 0), noneIsNull(call.loose(0))), DIVISION_BY_ZERO, result);
  }

  private static Sql integralQuotient(SparkCall call) {
    Sql left = call.loose(0);
    Sql right = divisor(call, call.loose(1));
    boolean fits =
        call.bounds(0).fits(BIGINT)
            || (right.type().isIntegral() && call.bounds(1).min() >= 0 && left.type().isIntegral());
    if (!left.type().isIntegral() || !right.type().isIntegral()) {
      // A quotient of decimals is rounded, so the remainder is taken off first.
      return onOverflow(call, cast(divide(minus(left, modulo(left, right)), right), BIGINT), false);
    }
    // Only the least value divided by -1 outgrows its type.
    Sql dividend = call.bounds(1).min() >= 0 ? left : roomy(left, call.bounds(0));
    Sql result = divide(dividend, right);
    return onOverflow(
        call, result.typed(Coercions.commonType(List.of(dividend, right)).orElseThrow()), fits);
  }

  /** Spark adds the divisor to a negative remainder, and takes the remainder again. */
  private static Sql positiveRemainder(SparkCall call) {
    List<Sql> sides = sameType(call);
    Sql divisor = sides.get(1);
    SqlType type = remainderType(call, sides);
    Sql remainder = modulo(sides.get(0), divisor(call, divisor));
    Bounds bounds = call.bounds(1);
    if (call.bounds(0).min() >= 0) {
      return unlessByZero(call, remainder.typed(type));
    }
    if (type.isIntegral() && bounds.min() > 0 && bounds.plus(bounds).fits(type)) {
      return modulo(plus(remainder, divisor), divisor).typed(type);
    }
    if (type.isIntegral() && bounds.min() < Bounds.of(type).min() / 2) {
      // The sum then fails in Trino just where it wraps around in Spark.
      call.note(Difference.OVERFLOW);
    }
    Sql result =
        ifElse(compare(remainder, "<", 0), modulo(plus(remainder, divisor), divisor), remainder);
    return unlessByZero(
        call, type instanceof SqlType.Decimal ? cast(result, type) : result.typed(type));
  }

  private static Sql signed(SparkCall call, UnaryOperator<Sql> operation) {
    boolean fits = !call.type().isIntegral() || call.bounds(0).negate().fits(call.type());
    Sql value =
        fits && call.loose(0).type() == BIGINT && call.type().isIntegral()
            ? call.loose(0)
            : call.argument(0);
    if (!fits && !call.node().flag("failOnError")) {
      call.note(Difference.OVERFLOW);
    }
    return operation.apply(value).typed(value.type());
  }
}
