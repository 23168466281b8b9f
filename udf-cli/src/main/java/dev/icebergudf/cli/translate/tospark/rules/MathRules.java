package dev.icebergudf.cli.translate.tospark.rules;

import static dev.icebergudf.cli.translate.sql.Conditions.choose;
import static dev.icebergudf.cli.translate.sql.Conditions.compare;
import static dev.icebergudf.cli.translate.sql.Conditions.ifElse;
import static dev.icebergudf.cli.translate.sql.Conditions.or;
import static dev.icebergudf.cli.translate.sql.Expressions.FALSE;
import static dev.icebergudf.cli.translate.sql.Expressions.NULL;
import static dev.icebergudf.cli.translate.sql.Expressions.TRUE;
import static dev.icebergudf.cli.translate.sql.Expressions.call;
import static dev.icebergudf.cli.translate.sql.Expressions.cast;
import static dev.icebergudf.cli.translate.sql.Expressions.divide;
import static dev.icebergudf.cli.translate.sql.Expressions.literal;
import static dev.icebergudf.cli.translate.sql.Expressions.times;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BIGINT;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.BOOLEAN;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.DOUBLE;
import static dev.icebergudf.cli.translate.sql.SqlType.Simple.REAL;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.INFINITY;
import static dev.icebergudf.cli.translate.tospark.invocation.SparkSql.NAN;

import dev.icebergudf.cli.translate.sql.Bounds;
import dev.icebergudf.cli.translate.sql.Conditions.When;
import dev.icebergudf.cli.translate.sql.Sql;
import dev.icebergudf.cli.translate.sql.SqlType;
import dev.icebergudf.cli.translate.sql.SqlType.Decimal;
import dev.icebergudf.cli.translate.sql.TrinoTypes;
import dev.icebergudf.cli.translate.tospark.invocation.Invocation;
import dev.icebergudf.cli.translate.tospark.value.Coercions;
import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Mathematical functions. */
final class MathRules {
  /** A double of this size has no fraction, and a smaller one fits Spark's {@code bigint}. */
  private static final double WHOLE = 1e18;

  private MathRules() {}

  static void addTo(Rules rules) {
    rules.add(
        "acos, asin, atan, atan2, cbrt, cos, cosh, degrees, radians, sin, sinh, tan, tanh",
        use -> Value.of(use.same(), DOUBLE));
    rules.add(
        "exp", use -> Value.of(use.same(), DOUBLE).within(Bounds.between(0, Bounds.ANY.max())));
    rules.add("e, pi", use -> Value.of(use.same(), DOUBLE).within(Bounds.between(2, 4)));
    rules.add("infinity", use -> Value.of(INFINITY, DOUBLE));
    rules.add("nan", use -> Value.of(NAN, DOUBLE));
    rules.add("pow, power", MathRules::power);
    rules.add("sqrt", MathRules::squareRoot);
    rules.add("ln, log2, log10", use -> logarithm(use.name(), use.argument(0)));
    rules.add(
        "log",
        use ->
            ArithmeticRules.apply(
                use.with(logarithm("ln", use.argument(1)), logarithm("ln", use.argument(0))), "/"));
    rules.add("abs", MathRules::absolute);
    rules.add("sign", MathRules::sign);
    rules.add("ceil, ceiling, floor", MathRules::floorOrCeiling);
    rules.add("round", MathRules::round);
    rules.add("truncate", MathRules::truncate);
    rules.add("is_nan", use -> Value.of(use.nullIfAnyIs(use.callOf("isnan")), BOOLEAN));
    rules.add("is_finite", use -> Value.of(compare(use.callOf("abs"), "<", INFINITY), BOOLEAN));
    rules.add("is_infinite", use -> Value.of(compare(use.callOf("abs"), "=", INFINITY), BOOLEAN));
    rules.add("rand, random", MathRules::random);
    rules.add("width_bucket", MathRules::widthBucket);
  }

  /** Whether a double is NaN or infinite, since Spark takes NaN for the greatest number. */
  static Sql isNotFinite(Value value) {
    return value.bounds().isFinite() ? FALSE : compare(call("abs", value.sql()), ">=", INFINITY);
  }

  private static Value power(Invocation use) {
    Bounds base = use.argument(0).bounds();
    Bounds exponent = use.argument(1).bounds();
    double highest = Math.pow(base.max(), exponent.max());
    Value result = Value.of(use.same(), DOUBLE);
    return base.min() >= 1 && exponent.min() >= 0 && Double.isFinite(highest)
        ? result.within(Bounds.between(1, highest))
        : result;
  }

  private static Value squareRoot(Invocation use) {
    Bounds bounds = use.argument(0).bounds();
    return Value.of(use.same(), DOUBLE)
        .within(
            bounds.min() >= 0
                ? Bounds.between(Math.sqrt(bounds.min()), Math.sqrt(bounds.max()))
                : Bounds.ANY);
  }

  /** Spark gives null for a number that is not positive. */
  private static Value logarithm(String function, Value number) {
    Sql result =
        choose(
            List.of(
                new When(number.is("=", 0), literal(Double.NEGATIVE_INFINITY)),
                new When(number.is("<", 0), NAN)),
            call(function, number.sql()));
    Bounds bounds = number.bounds();
    // The bounds of log2 are wide enough for the other two.
    return Value.of(result, DOUBLE)
        .within(
            bounds.min() > 1
                ? Bounds.between(Math.log10(bounds.min()), 2 * Math.log(bounds.max()))
                : Bounds.ANY);
  }

  private static Value absolute(Invocation use) {
    Value number = use.argument(0);
    Bounds bounds = number.bounds().abs();
    if (number.type().isIntegral() && !bounds.fits(number.sparkType())) {
      number = Coercions.exactly(number);
      if (!bounds.fits(number.type()) && use.isTried()) {
        Sql negated = call("try_subtract", literal(0), number.sql()).orNull();
        return number.as(ifElse(number.is("<", 0), negated, number.sql())).within(bounds);
      }
    }
    return number.as(call("abs", number.sql())).within(bounds.limitedTo(number.type()));
  }

  private static Value sign(Invocation use) {
    SqlType type = use.type(0) instanceof Decimal ? new Decimal(1, 0) : use.type(0);
    return Value.of(type == DOUBLE ? use.same() : cast(use.same(), type), type)
        .within(use.argument(0).canBeNan() ? Bounds.ANY : Bounds.between(-1, 1).whole());
  }

  private static Value floorOrCeiling(Invocation use) {
    Value number = use.argument(0);
    if (number.type() instanceof Decimal decimal) {
      return Value.of(
              use.same(), rounded(decimal), rounded(TrinoTypes.asDecimal(number.sparkType())))
          .within(number.bounds().whole());
    }
    return number.type().isIntegral() ? number : viaBigint(number, use.same());
  }

  private static Decimal rounded(Decimal type) {
    return new Decimal(type.integerDigits() + Math.min(type.scale(), 1), 0);
  }

  /** Spark's result is a {@code bigint}, which holds no large double, infinity or NaN. */
  private static Value viaBigint(Value number, Sql whole) {
    Sql isSmall =
        number.bounds().isWithin(WHOLE)
            ? TRUE
            : compare(call("abs", number.sql()), "<", literal(WHOLE));
    return number
        .as(ifElse(isSmall, cast(whole, number.type()), number.sql()))
        .within(number.bounds().whole());
  }

  private static Value round(Invocation use) {
    Value number = use.argument(0);
    if (number.type() instanceof Decimal decimal) {
      return use.size() == 2
          ? toDigits(use, decimal, digits -> call("round", number.sql(), literal(digits)))
          : Value.of(use.same(), rounded(decimal), roundedInSpark(number))
              .within(number.bounds().whole());
    }
    if (use.size() == 1 || use.sql(1).is(0L)) {
      return number.as(use.same()).within(number.bounds().whole());
    }
    if (number.type().isFloating()) {
      return roundFloating(use);
    }
    if (use.argument(1).bounds().min() >= 0) {
      return number.as(use.nullIfAnyIs(number.sql()));
    }
    if (use.constantNumber(1, "number of digits") < -18) {
      throw use.refusal("it rounds to more digits than a number has");
    }
    use.cannotBeTried();
    return Value.of(call("round", Coercions.exactly(number).sql(), use.sql(1)), number.type());
  }

  private static Decimal roundedInSpark(Value number) {
    int digits = TrinoTypes.asDecimal(number.sparkType()).integerDigits() + 1;
    return new Decimal(Math.min(digits, Decimal.MAX_PRECISION), 0);
  }

  /** Trino rounds the double that it has, and Spark the decimal that the double prints as. */
  private static Value roundFloating(Invocation use) {
    Value number = use.argument(0);
    Optional<Long> digits = use.sql(1).constant(Long.class).filter(n -> Math.abs(n) <= 22);
    Sql factor =
        digits
            .filter(n -> n > 0)
            .map(n -> literal(Math.pow(10, n)))
            .orElseGet(() -> call("pow", literal(10), use.sql(1)));
    Sql scaled = times(number.sql(), factor);
    boolean isSafe = digits.isPresent() && number.bounds().isWithin(1e280);
    Sql result =
        choose(
            List.of(
                new When(isSafe ? FALSE : isNotFinite(Value.of(scaled, DOUBLE)), number.sql()),
                new When(digits.isPresent() ? FALSE : compare(factor, "=", 0), scaled)),
            divide(call("round", scaled), factor));
    return Value.of(number.type() == REAL ? cast(result, REAL) : result, number.type())
        .within(isSafe && digits.get() > 0 ? widened(number.bounds()) : Bounds.ANY);
  }

  private static Bounds widened(Bounds bounds) {
    return Bounds.between(Math.floor(bounds.min()), Math.ceil(bounds.max()));
  }

  private static Value truncate(Invocation use) {
    Value number = use.argument(0);
    if (number.type().isFloating()) {
      return viaBigint(number, cast(number.sql(), BIGINT));
    }
    if (!(number.type() instanceof Decimal decimal)) {
      throw use.refusal("Trino takes its integer for a number of another type");
    }
    Function<Long, Sql> cut =
        digits ->
            ifElse(
                number.is("<", 0),
                call("ceil", number.sql(), literal(digits)),
                call("floor", number.sql(), literal(digits)));
    Decimal whole = new Decimal(Math.max(1, decimal.integerDigits()), 0);
    return use.size() == 2
        ? toDigits(use, decimal, cut)
        : Value.of(cast(cut.apply(0L), whole), whole);
  }

  /**
   * Trino keeps a decimal's scale, and takes any number of digits. Spark wants a constant, so each
   * number that can matter gets a branch.
   */
  private static Value toDigits(Invocation use, Decimal decimal, Function<Long, Sql> rounding) {
    int carry = use.name().equals("round") ? 1 : 0;
    Decimal type =
        new Decimal(Math.min(decimal.precision() + carry, Decimal.MAX_PRECISION), decimal.scale());
    Value digits = use.argument(1);
    List<When> branches = new ArrayList<>();
    branches.add(new When(digits.is(">=", decimal.scale()), cast(use.sql(0), type)));
    long lowest = -Math.min(decimal.integerDigits(), Decimal.MAX_PRECISION - 1);
    for (long each = decimal.scale() - 1L; each >= lowest; each--) {
      Sql result = rounding.apply(each);
      branches.add(
          new When(
              digits.is("=", each),
              decimal.precision() + carry > type.precision()
                  ? use.failingCast(result, type)
                  : cast(result, type)));
    }
    branches.add(new When(digits.is("<", lowest), cast(times(use.sql(0), literal(0)), type)));
    return Value.of(choose(branches, NULL), type);
  }

  private static Value random(Invocation use) {
    Sql unit = call("rand").with(Sql.Trait.VOLATILE);
    if (use.size() == 0) {
      return Value.of(unit, DOUBLE).within(Bounds.between(0, 1));
    }
    Value bound = use.argument(0);
    if (use.size() > 1 || !bound.bounds().isWithin(0x1p53)) {
      throw use.refusal("Spark has no random integer in such a range");
    }
    Sql result = cast(times(unit, bound.sql()), bound.type());
    return Value.of(use.failIf(bound.is("<=", 0), "bound must be positive", result), bound.type())
        .within(Bounds.between(0, bound.bounds().max()).whole());
  }

  /** Spark gives null where Trino fails. They round differently in buckets that run downwards. */
  private static Value widthBucket(Invocation use) {
    if (use.size() != 4 || use.argument(1).bounds().max() >= use.argument(2).bounds().min()) {
      throw use.refusal("its bounds are not constants in ascending order");
    }
    Value number = use.argument(0);
    Sql isInvalid =
        or(number.canBeNan() ? call("isnan", number.sql()) : FALSE, use.argument(3).is("<=", 0));
    return Value.of(use.failIf(isInvalid, "Invalid operand or bucket count", use.same()), BIGINT);
  }
}
