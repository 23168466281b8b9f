package dev.icebergudf.engine;

import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ_NS;

import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * What a call does to a value after Trino's own cast, in Trino's SQL. It serves where there is no
 * plan to put that in: in one of Trino's own routines, and in the overload that a default makes.
 */
public final class TrinoCasts {
  /** The number of Trino's error code of this name. */
  private static final int INVALID_CAST_ARGUMENT = 9;

  private TrinoCasts() {}

  /**
   * A call reads an instant in the session's zone, and Trino in the zone that the value carries.
   */
  public static String inSessionZone(String instant) {
    return "at_timezone(%s, current_timezone())".formatted(instant);
  }

  /** Moves an instant to the session's zone, or checks a length. The type has no parts. */
  public static String convert(String value, CastTarget target) {
    if (target.type() == TIMESTAMPTZ || target.type() == TIMESTAMPTZ_NS) {
      return inSessionZone(value);
    }
    if (target.length().isEmpty()) {
      return value;
    }
    String failure = fail(INVALID_CAST_ARGUMENT, target.invalidValueMessage());
    return "IF(length(%1$s) <> %2$s, %3$s, %1$s)"
        .formatted(value, target.length().getAsInt(), failure);
  }

  /**
   * Converts each part of a value, at any depth. It gives the same text back if there is nothing to
   * do. A struct that is converted loses the names of its fields.
   *
   * @param value a variable or a part of one, which is read several times
   * @param conversion takes a value whose type has no parts
   */
  public static String convertParts(
      String value, CastTarget target, BiFunction<String, CastTarget, String> conversion) {
    Type type = target.type();
    if (type instanceof ListType) {
      return transform("transform", value, "e", "e", convertParts("e", target.part(0), conversion));
    }
    if (type instanceof MapType) {
      String key = convertParts("k", target.part(0), conversion);
      String item = convertParts("v", target.part(1), conversion);
      return transform(
          "transform_values",
          transform("transform_keys", value, "k, v", "k", key),
          "k, v",
          "v",
          item);
    }
    if (type instanceof StructType struct) {
      List<String> given =
          IntStream.range(0, struct.fields().size())
              .mapToObj(i -> value + "[" + (i + 1) + "]")
              .toList();
      List<String> fields =
          IntStream.range(0, given.size())
              .mapToObj(i -> convertParts(given.get(i), target.part(i), conversion))
              .toList();
      return fields.equals(given)
          ? value
          : "IF(%s IS NULL, NULL, ROW(%s))".formatted(value, String.join(", ", fields));
    }
    return conversion.apply(value, target);
  }

  /** An expression that fails with one of Trino's error codes. */
  public static String fail(int errorCode, String message) {
    return "fail(%s, '%s')".formatted(errorCode, message.replace("'", "''"));
  }

  private static String transform(
      String function, String value, String variables, String variable, String converted) {
    return converted.equals(variable)
        ? value
        : "%s(%s, (%s) -> %s)".formatted(function, value, variables, converted);
  }
}
