package dev.icebergudf.engine;

import static dev.icebergudf.types.PrimitiveType.BINARY;
import static dev.icebergudf.types.PrimitiveType.BOOLEAN;
import static dev.icebergudf.types.PrimitiveType.DATE;
import static dev.icebergudf.types.PrimitiveType.DOUBLE;
import static dev.icebergudf.types.PrimitiveType.FLOAT;
import static dev.icebergudf.types.PrimitiveType.INT;
import static dev.icebergudf.types.PrimitiveType.LONG;
import static dev.icebergudf.types.PrimitiveType.STRING;
import static dev.icebergudf.types.PrimitiveType.TIME;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ_NS;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP_NS;
import static dev.icebergudf.types.PrimitiveType.UNKNOWN;
import static dev.icebergudf.types.PrimitiveType.UUID;
import static dev.icebergudf.types.PrimitiveType.VARIANT;
import static java.util.Map.entry;

import com.google.common.collect.ImmutableSetMultimap;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The casts that a call may add, between types that have no parts. They are those that give one
 * value in every engine. An engine that has others must not use them.
 */
public final class CastTable {
  /**
   * The texts that every engine reads as the same value of a type.
   *
   * @param pattern a regular expression for the whole text, in what Java, Joni and RE2 share
   */
  public record TextForm(String pattern, String example) {}

  /** Stands for every decimal. */
  private static final Type DECIMAL = new DecimalType(38, 0);

  private static final List<Type> NUMBERS = List.of(BOOLEAN, INT, LONG, DECIMAL, FLOAT, DOUBLE);
  private static final List<Type> TIMESTAMPS =
      List.of(TIMESTAMP, TIMESTAMPTZ, TIMESTAMP_NS, TIMESTAMPTZ_NS);

  private static final String INTEGER = " *[+-]?[0-9]+ *";
  private static final String FRACTION =
      "[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]{1,3})?";
  private static final String FLOATING = " *" + FRACTION + " *|NaN|[+-]?Infinity";
  private static final String DAY = "[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}";
  private static final String ZONE =
      "( ?(Z|[+-][0-9]{2}:[0-9]{2})| UTC| [A-Za-z]+(/[A-Za-z_-]+)+)?";

  private static final Map<Type, TextForm> TEXT_FORMS =
      Map.ofEntries(
          text(BOOLEAN, "(?i:true|false|t|f|1|0)", "true"),
          text(INT, INTEGER, "-12"),
          text(LONG, INTEGER, "-12"),
          text(DECIMAL, FRACTION, "-1.5"),
          text(FLOAT, FLOATING, "-1.5"),
          text(DOUBLE, FLOATING, "-1.5"),
          text(DATE, " *" + DAY + " *", "2025-12-30"),
          text(TIME, clock(6, ""), "10:15:00"),
          text(TIMESTAMP, timestamp(6, ""), "2025-12-30 10:15:00"),
          text(TIMESTAMP_NS, timestamp(9, ""), "2025-12-30 10:15:00"),
          text(TIMESTAMPTZ, timestamp(6, ZONE), "2025-12-30 10:15:00 +01:00"),
          text(TIMESTAMPTZ_NS, timestamp(9, ZONE), "2025-12-30 10:15:00 +01:00"),
          text(
              UUID,
              "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
              "0a000000-0000-0000-0000-00000000000b"));

  /**
   * The types that each type is cast to. Text does not become binary, since Spark cannot tell text
   * from a UUID, which has other bytes in Trino.
   */
  private static final ImmutableSetMultimap<Type, Type> TARGETS = targets();

  private CastTable() {}

  public static boolean allows(Type from, Type to) {
    if (from instanceof GeometryType || from instanceof GeographyType) {
      // Only the engine knows which reference systems it can tell apart.
      return from.getClass() == to.getClass();
    }
    return from == UNKNOWN
        || kind(from).equals(kind(to))
        || TARGETS.containsEntry(kind(from), kind(to));
  }

  /** The form that text must have to become a value of a type, if it must have one. */
  public static Optional<TextForm> textForm(Type to) {
    return Optional.ofNullable(TEXT_FORMS.get(kind(to)));
  }

  private static ImmutableSetMultimap<Type, Type> targets() {
    ImmutableSetMultimap.Builder<Type, Type> targets = ImmutableSetMultimap.builder();
    NUMBERS.forEach(from -> targets.putAll(from, NUMBERS).put(from, VARIANT));
    TIMESTAMPS.forEach(from -> targets.putAll(from, TIMESTAMPS).putAll(from, DATE, TIME));
    List.of(BOOLEAN, INT, LONG, DECIMAL, DATE, UUID).forEach(from -> targets.put(from, STRING));
    List.of(STRING, BINARY, DATE).forEach(from -> targets.put(from, VARIANT));
    return targets.putAll(DATE, TIMESTAMPS).putAll(STRING, TEXT_FORMS.keySet()).build();
  }

  private static Type kind(Type type) {
    if (type instanceof FixedType) {
      return BINARY;
    }
    return type instanceof DecimalType ? DECIMAL : type;
  }

  /**
   * Trino would round any further digits of a second, and Spark would cut them off. Spark reads a
   * zone only after the seconds.
   */
  private static String clock(int digits, String zone) {
    return "[0-9]{1,2}:[0-9]{2}(:[0-9]{2}(\\.[0-9]{1," + digits + "})?" + zone + ")?";
  }

  private static String timestamp(int digits, String zone) {
    return DAY + "( " + clock(digits, zone) + ")?";
  }

  private static Map.Entry<Type, TextForm> text(Type type, String pattern, String example) {
    return entry(type, new TextForm("\\A(" + pattern + ")\\z", example));
  }
}
