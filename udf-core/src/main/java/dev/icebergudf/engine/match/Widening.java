package dev.icebergudf.engine.match;

import static dev.icebergudf.types.PrimitiveType.BINARY;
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
import static dev.icebergudf.types.PrimitiveType.UNKNOWN;
import static dev.icebergudf.types.PrimitiveType.UUID;

import dev.icebergudf.text.LetterCase;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Which types a value is passed as without a cast, and how far each is from the value's own. */
record Widening(boolean uuidIsString, boolean bySpecificity) {
  private static final OptionalInt NEVER = OptionalInt.empty();

  /**
   * Distances between kinds of number. Float is the last resort, since it has the fewest digits.
   */
  private static final int TO_LONG = 1;

  private static final int TO_DECIMAL = 2;
  private static final int TO_DOUBLE = 3;
  private static final int TO_FLOAT = 4;

  /** The most digits of a decimal that passes as a float. */
  static final int FLOAT_DIGITS = 7;

  /** The nearest comes first. */
  private static final Map<Type, List<Type>> LATER_TIMES =
      Map.of(
          DATE, List.of(TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS),
          TIMESTAMP, List.of(TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS),
          TIMESTAMP_NS, List.of(TIMESTAMPTZ_NS),
          TIMESTAMPTZ, List.of(TIMESTAMPTZ_NS));

  /** The widenings of every engine. */
  static final Widening COMMON = new Widening(false, false);

  /** Those of an engine that holds a UUID in a string. */
  static final Widening UUID_AS_STRING = new Widening(true, false);

  /**
   * Orders parameters from the more specific to the less, as Trino does: any number passes as a
   * float, and names of fields do not count. Binary comes before fixed, since it takes any length.
   */
  static final Widening SPECIFICITY = new Widening(false, true);

  boolean allows(Type from, Type to) {
    return distance(from, to).isPresent();
  }

  /** Zero for an exact match, and empty if the value needs a cast. */
  OptionalInt distance(Type from, Type to) {
    if (from.equals(to)) {
      return OptionalInt.of(0);
    }
    if (from == UNKNOWN
        || (from == BINARY && to instanceof FixedType)
        || (from instanceof FixedType && to == BINARY && !bySpecificity)
        || (from == STRING && to == UUID && uuidIsString)) {
      return OptionalInt.of(1);
    }
    if (from instanceof ListType source && to instanceof ListType target) {
      return distance(source.element(), target.element());
    }
    if (from instanceof MapType source && to instanceof MapType target) {
      return sum(distance(source.key(), target.key()), distance(source.value(), target.value()));
    }
    if (from instanceof StructType source && to instanceof StructType target) {
      return bySpecificity || !FieldOrder.differs(source, target)
          ? structDistance(source.fields(), target.fields())
          : NEVER;
    }
    int step = LATER_TIMES.getOrDefault(from, List.of()).indexOf(to);
    return step >= 0 ? OptionalInt.of(step + 1) : numberDistance(from, to);
  }

  private OptionalInt numberDistance(Type from, Type to) {
    if (from == FLOAT) {
      return when(to == DOUBLE, TO_DOUBLE);
    }
    DecimalType digits;
    if (from instanceof DecimalType decimal) {
      digits = decimal;
    } else if (from == INT || from == LONG) {
      digits = new DecimalType(from == INT ? 10 : 19, 0);
    } else {
      return NEVER;
    }
    if (to instanceof DecimalType target) {
      return when(
          target.scale() >= digits.scale()
              && target.precision() - target.scale() >= digits.precision() - digits.scale(),
          TO_DECIMAL);
    }
    if (to == FLOAT) {
      return when(bySpecificity || from == INT || digits.precision() <= FLOAT_DIGITS, TO_FLOAT);
    }
    return to == DOUBLE ? OptionalInt.of(TO_DOUBLE) : when(from == INT && to == LONG, TO_LONG);
  }

  /** Fields are matched by position, and each that has another name counts as one step. */
  private OptionalInt structDistance(List<StructType.Field> from, List<StructType.Field> to) {
    if (from.size() != to.size()) {
      return NEVER;
    }
    OptionalInt total = OptionalInt.of(0);
    for (int i = 0; i < from.size(); i++) {
      if (!LetterCase.matches(from.get(i).name(), to.get(i).name())) {
        total = sum(total, OptionalInt.of(1));
      }
      total = sum(total, distance(from.get(i).type(), to.get(i).type()));
    }
    return total;
  }

  private static OptionalInt when(boolean allowed, int distance) {
    return allowed ? OptionalInt.of(distance) : NEVER;
  }

  private static OptionalInt sum(OptionalInt one, OptionalInt other) {
    return one.isPresent() && other.isPresent()
        ? OptionalInt.of(one.getAsInt() + other.getAsInt())
        : NEVER;
  }
}
