package dev.icebergudf.engine.match;

import static dev.icebergudf.types.PrimitiveType.BOOLEAN;
import static dev.icebergudf.types.PrimitiveType.DATE;
import static dev.icebergudf.types.PrimitiveType.DOUBLE;
import static dev.icebergudf.types.PrimitiveType.FLOAT;
import static dev.icebergudf.types.PrimitiveType.INT;
import static dev.icebergudf.types.PrimitiveType.LONG;
import static dev.icebergudf.types.PrimitiveType.STRING;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ_NS;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP_NS;

import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The value that a literal with no parts has in a type, if it keeps all that was written. */
final class ScalarLiterals {
  /** A double gives back any decimal of this many digits. */
  private static final MathContext DOUBLE_DIGITS = new MathContext(15);

  private static final Pattern DATE_TEXT = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIMESTAMP_TEXT =
      Pattern.compile(DATE_TEXT + "[ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** Stands for every decimal in {@link #NEAREST_FIRST}. */
  private static final Type DECIMAL = new DecimalType(38, 0);

  private static final List<Type> NEAREST_FIRST =
      List.of(
          INT,
          LONG,
          DECIMAL,
          DOUBLE,
          FLOAT,
          DATE,
          TIMESTAMP,
          TIMESTAMP_NS,
          TIMESTAMPTZ,
          TIMESTAMPTZ_NS,
          PrimitiveType.UUID);

  private ScalarLiterals() {}

  static Optional<Object> convert(Literal literal, Type type) {
    if (literal instanceof Literal.ExactNumber number) {
      return exact(number.value(), type);
    }
    if (literal instanceof Literal.ApproximateNumber number) {
      return approximate(number.value(), type);
    }
    if (literal instanceof Literal.Text text) {
      return text(text.value(), type);
    }
    if (literal instanceof Literal.Date date) {
      return date(date.value(), type);
    }
    if (literal instanceof Literal.Timestamp timestamp) {
      return timestamp(timestamp.value(), type);
    }
    return literal instanceof Literal.Bool bool
        ? when(type == BOOLEAN, bool.value())
        : Optional.empty();
  }

  /** A literal stays of its own kind where it can, and otherwise goes as widening would. */
  static int distance(Literal literal, Type type) {
    boolean ownKind =
        literal instanceof Literal.ExactNumber number
            ? number.value().scale() > 0 && type instanceof DecimalType
            : literal instanceof Literal.ApproximateNumber && (type == DOUBLE || type == FLOAT);
    return ownKind ? 0 : 1 + NEAREST_FIRST.indexOf(type instanceof DecimalType ? DECIMAL : type);
  }

  private static Optional<Object> exact(BigDecimal number, Type type) {
    try {
      if (type instanceof DecimalType decimal) {
        BigDecimal scaled = number.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
        return when(scaled.precision() <= decimal.precision(), scaled);
      }
      if (type == INT) {
        return Optional.of(number.intValueExact());
      }
      if (type == LONG) {
        return Optional.of(number.longValueExact());
      }
    } catch (ArithmeticException e) {
      return Optional.empty();
    }
    // What would widen if it stood alone also passes as a part of a list, a map or a struct.
    if (type == FLOAT) {
      float value = Float.parseFloat(number.toString());
      boolean widens = Math.max(number.precision(), number.scale()) <= Widening.FLOAT_DIGITS;
      return when(
          Float.isFinite(value) && (widens || new BigDecimal(value).compareTo(number) == 0), value);
    }
    return when(type == DOUBLE, Double.parseDouble(number.toString()));
  }

  private static Optional<Object> approximate(double number, Type type) {
    if (type == DOUBLE) {
      return Optional.of(number);
    }
    if (type == FLOAT) {
      return when(Double.compare((float) number, number) == 0, (float) number);
    }
    if (!Double.isFinite(number)) {
      return Optional.empty();
    }
    // Double.toString would do, but its digits differ between the JDKs that the engines run on.
    BigDecimal written = new BigDecimal(number).round(DOUBLE_DIGITS);
    return Double.parseDouble(written.toString()) == number
        ? exact(written, type)
        : Optional.empty();
  }

  private static Optional<Object> text(String text, Type type) {
    if (type == STRING) {
      return Optional.of(text);
    }
    if (UUID_TEXT.matcher(text).matches()) {
      return when(type == PrimitiveType.UUID, UUID.fromString(text));
    }
    try {
      if (DATE_TEXT.matcher(text).matches()) {
        return date(LocalDate.parse(text), type);
      }
      return TIMESTAMP_TEXT.matcher(text).matches()
          ? timestamp(LocalDateTime.parse(text.replace(' ', 'T')), type)
          : Optional.empty();
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static Optional<Object> date(LocalDate date, Type type) {
    return type == DATE ? Optional.of(date) : timestamp(date.atStartOfDay(), type);
  }

  private static Optional<Object> timestamp(LocalDateTime time, Type type) {
    boolean fitsMicros = time.truncatedTo(ChronoUnit.MICROS).equals(time);
    return when(
        type == TIMESTAMP_NS
            || type == TIMESTAMPTZ_NS
            || (fitsMicros && (type == TIMESTAMP || type == TIMESTAMPTZ)),
        time);
  }

  private static Optional<Object> when(boolean fits, Object value) {
    return fits ? Optional.of(value) : Optional.empty();
  }
}
