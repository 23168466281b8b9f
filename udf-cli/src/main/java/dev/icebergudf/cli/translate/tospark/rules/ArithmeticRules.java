package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.infix;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.modulo;
import static dev.icebergudf.cli.translate.sql.Expressions.prefix;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.TINYINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.UNKNOWN;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.NAN;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.div;
import static java.util.Objects.requireNonNull;

import dev.icebergudf.cli.translate.Difference;
import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Precedence;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Types;
import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.sandbox.sql.Dialect;
import java.math.BigDecimal;
import java.util.Map;

/** The operators of arithmetic. Their results have Trino's types, and overflow where those do. */
final class ArithmeticRules {
  private static final Map<String, String> TRIED =
      Map.of("+", "try_add", "-", "try_subtract", "*", "try_multiply", "/", "try_divide");

  /** Both engines keep this many digits after the point, where a result has too many in all. */
  private static final int MIN_SCALE = 6;

  private ArithmeticRules() {}

  static void addTo(Rules rules) {
    rules.add("+, -, *, /, %", use -> use.size() == 1 ? signed(use) : apply(use, use.name()));
    rules.add("mod", use -> apply(use, "%"));
  }

  /** A binary operator on the two arguments of an invocation. */
  static Value apply(Invocation use, String operator) {
    if (!use.arguments().stream()
        .allMatch(each -> each.type().isNumeric() || each.type() == UNKNOWN)) {
      return DateArithmeticRules.operator(use, operator);
    }
    SqlType type = Coercions.commonType(use.arguments());
    if (use.type(0) == UNKNOWN || use.type(1) == UNKNOWN) {
      return Value.of(cast(NULL, Types.inSpark(type)), type);
    }
    Bounds bounds = bounds(use.argument(0).bounds(), operator, use.argument(1).bounds(), type);
    if (type.isFloating()) {
      return Value.of(floating(use, operator, type), type).within(bounds);
    }
    return type.isIntegral()
        ? integral(use, operator, type, bounds)
        : decimal(use, operator, bounds);
  }

  private static Bounds bounds(Bounds left, String operator, Bounds right, SqlType type) {
    // An exact division by zero is an error, and so has no result.
    Bounds divisor = type.isFloating() ? right : right.withoutZero();
    Bounds bounds =
        switch (operator) {
          case "+" -> left.plus(right);
          case "-" -> left.plus(right.negate());
          case "*" -> left.times(right);
          case "/" -> left.dividedBy(divisor);
          default -> divisor.excludesZero() ? left.remainder(divisor) : Bounds.ANY;
        };
    return type == REAL && !bounds.isWithin(Float.MAX_VALUE) ? Bounds.ANY : bounds;
  }

  private static Value signed(Invocation use) {
    Value operand = use.argument(0);
    if (use.name().equals("+")) {
      return operand;
    }
    if (operand.type().isIntegral() && !operand.bounds().negate().fits(operand.sparkType())) {
      operand = Coercions.exactly(operand);
      if (!operand.bounds().negate().fits(operand.type()) && use.isTried()) {
        return apply(use.with(Value.of(0), operand), "-");
      }
    }
    return operand.as(prefix("-", operand.sql())).within(operand.bounds().negate());
  }

  private static Sql written(Sql left, String operator, Sql right) {
    boolean adds = operator.equals("+") || operator.equals("-");
    return infix(left, operator, adds ? Precedence.ADDITION : Precedence.MULTIPLICATION, right);
  }

  private static Sql tried(Sql left, String operator, Sql right) {
    return call(requireNonNull(TRIED.get(operator)), left, right).orNull();
  }

  /** Within a TRY, a divisor of zero becomes null. */
  private static Sql divisor(Invocation use, Value value) {
    return value.bounds().holds(0) && use.isTried()
        ? call("nullif", value.sql(), literal(0)).orNull()
        : value.sql();
  }

  /** Trino divides by zero as IEEE 754 says, and Spark fails. */
  private static Sql floating(Invocation use, String operator, SqlType type) {
    Coercions.Mix sides = Coercions.mix(use.arguments());
    Sql left = sides.item(0);
    Sql right = sides.item(1);
    Sql plain = written(left, operator, right);
    Sql isZero = use.argument(1).is("=", 0);
    if (!operator.equals("/") && (!operator.equals("%") || isZero.is(false))) {
      return plain;
    }
    Sql special = operator.equals("/") ? call("pow", right, literal(-1)) : NAN;
    Sql result = ifElse(isZero, times(left, special), plain);
    return type == REAL ? cast(result, REAL) : result;
  }

  private static Value integral(Invocation use, String operator, SqlType type, Bounds bounds) {
    Value left = use.argument(0);
    Value right = use.argument(1);
    SqlType width = Types.common(left.sparkType(), right.sparkType());
    Sql result;
    boolean canOverflow;
    if (operator.equals("%")) {
      canOverflow = false;
      result = modulo(left.sql(), divisor(use, right));
    } else if (operator.equals("/")) {
      canOverflow = right.bounds().holds(-1) && left.bounds().min() <= Bounds.of(type).min();
      width = BIGINT;
      result = div(left.sql(), divisor(use, right));
      if (canOverflow && type == BIGINT && use.isTried()) {
        result = ifElse(right.is("=", -1), tried(literal(0), "-", left.sql()), result);
      }
    } else {
      canOverflow = !bounds.fits(type);
      if (!bounds.fits(width) && width.bits() < type.bits()) {
        // A literal is the shorter one to widen.
        boolean widensRight = right.sql().isConstant();
        left = widensRight ? left : Coercions.exactly(left, type);
        right = widensRight ? Coercions.exactly(right, type) : right;
        width = type;
      }
      result =
          canOverflow && use.isTried()
              ? tried(left.sql(), operator, right.sql())
              : written(left.sql(), operator, right.sql());
    }
    boolean narrows = canOverflow && width != type;
    return Value.of(narrows ? use.failingCast(result, type) : result, type, narrows ? type : width)
        .within(bounds.whole().limitedTo(type));
  }

  private static Value decimal(Invocation use, String operator, Bounds bounds) {
    Value left = use.argument(0);
    Value right = use.argument(1);
    Decimal exact =
        exactType(TrinoTypes.asDecimal(left.type()), operator, TrinoTypes.asDecimal(right.type()));
    Decimal type = typeInTrino(exact, operator);
    use.site()
        .confirm(
            "CAST(NULL AS %s) %s CAST(NULL AS %s)"
                .formatted(
                    left.type().spell(Dialect.TRINO), operator, right.type().spell(Dialect.TRINO)),
            type);
    // The scale of Spark's result follows from the precision of its operands, so they get Trino's.
    if (typeInSpark(left, operator, right).scale() != type.scale()) {
      right = Coercions.exactly(right, TrinoTypes.asDecimal(right.type()));
    }
    if (typeInSpark(left, operator, right).scale() != type.scale()) {
      left = Coercions.exactly(left, TrinoTypes.asDecimal(left.type()));
    }
    Decimal inSpark = typeInSpark(left, operator, right);
    boolean canFail =
        !operator.equals("%")
            && (exact.precision() > Decimal.MAX_PRECISION
                || (operator.equals("/") && right.bounds().holds(0)));
    Sql result =
        canFail && use.isTried()
            ? tried(left.sql(), operator, right.sql())
            : written(
                left.sql(), operator, operator.equals("%") ? divisor(use, right) : right.sql());
    if (inSpark.scale() != type.scale()) {
      use.noteIf(
          operator.equals("/") || inSpark.scale() < exact.scale(), Difference.DECIMAL_DIGITS);
      return Value.of(use.failingCast(result, type), type);
    }
    Value value = Value.of(result, type, inSpark);
    // A quotient, or a product that has lost digits, may be rounded to zero.
    return operator.equals("/") || !exact.equals(type)
        ? value
        : value.within(bounds.limitedTo(type));
  }

  /** The type that Trino would give a result if a decimal could have any number of digits. */
  private static Decimal exactType(Decimal left, String operator, Decimal right) {
    int scale =
        switch (operator) {
          case "*" -> left.scale() + right.scale();
          case "/" -> Math.max(MIN_SCALE, left.scale() + right.precision() + 1);
          default -> Math.max(left.scale(), right.scale());
        };
    int integerDigits =
        switch (operator) {
          case "*" -> left.integerDigits() + right.integerDigits();
          case "/" -> left.integerDigits() + right.scale();
          case "%" -> Math.min(left.integerDigits(), right.integerDigits());
          default -> Math.max(left.integerDigits(), right.integerDigits()) + 1;
        };
    return new Decimal(integerDigits + scale, scale);
  }

  private static Decimal typeInTrino(Decimal exact, String operator) {
    if (exact.precision() <= Decimal.MAX_PRECISION
        || operator.equals("*")
        || operator.equals("/")) {
      return bounded(exact);
    }
    // A sum gives up the digit for its carry first.
    return new Decimal(
        Decimal.MAX_PRECISION,
        Math.min(exact.scale(), Decimal.MAX_PRECISION - exact.integerDigits() + 1));
  }

  private static Decimal typeInSpark(Value left, String operator, Value right) {
    Decimal exact = exactType(operandInSpark(left), operator, operandInSpark(right));
    return bounded(
        operator.equals("*") ? new Decimal(exact.precision() + 1, exact.scale()) : exact);
  }

  /** Spark gives an integer literal just the digits that it has. */
  private static Decimal operandInSpark(Value value) {
    return value
        .sql()
        .constant(Long.class)
        .filter(number -> value.sparkType() != TINYINT)
        .map(number -> new Decimal(BigDecimal.valueOf(number).precision(), 0))
        .orElseGet(() -> Types.decimalInSpark(value.sparkType()));
  }

  private static Decimal bounded(Decimal exact) {
    return exact.precision() <= Decimal.MAX_PRECISION
        ? exact
        : new Decimal(
            Decimal.MAX_PRECISION,
            Math.max(
                Decimal.MAX_PRECISION - exact.integerDigits(), Math.min(exact.scale(), MIN_SCALE)));
  }
}
