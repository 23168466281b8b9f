package dev.icebergudf.trino.routine;

import static dev.icebergudf.types.PrimitiveType.DOUBLE;
import static dev.icebergudf.types.PrimitiveType.FLOAT;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ_NS;
import static io.trino.spi.StandardErrorCode.INVALID_CAST_ARGUMENT;
import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.trino.sql.Quoting;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import io.trino.spi.StandardErrorCode;
import java.util.List;
import java.util.stream.IntStream;

/** What a routine does to a value after Trino's own cast, as SQL. */
final class RoutineCasts {
  private RoutineCasts() {}

  /**
   * Moves each instant in a value to the session's zone, and checks each length. It gives the same
   * text back if there is nothing to do.
   *
   * @param value a variable or a part of one, which is read several times
   */
  static String argument(String value, CastTarget target) {
    return convert(value, target, false);
  }

  /** As {@link #argument}, for a value of the {@link #widened} type. Its floats must fit. */
  static String result(String value, CastTarget target) {
    return convert(value, target, true);
  }

  /** A type with a double for each float, since Trino's cast makes a float too large infinite. */
  static Type widened(Type type) {
    return switch (type) {
      case ListType list -> new ListType(widened(list.element()));
      case MapType map -> new MapType(widened(map.key()), widened(map.value()));
      case StructType struct ->
          new StructType(
              struct.fields().stream()
                  .map(field -> new StructType.Field(field.name(), widened(field.type())))
                  .toList());
      default -> type == FLOAT ? DOUBLE : type;
    };
  }

  static String fail(StandardErrorCode code, String message) {
    return "fail(%s, %s)".formatted(code.toErrorCode().getCode(), Quoting.literal(message));
  }

  private static String convert(String value, CastTarget target, boolean isWidened) {
    Type type = target.type();
    if (type instanceof ListType) {
      return transform("transform", value, "e", "e", target.part(0), isWidened);
    }
    if (type instanceof MapType) {
      String keys = transform("transform_keys", value, "k, v", "k", target.part(0), isWidened);
      return transform("transform_values", keys, "k, v", "v", target.part(1), isWidened);
    }
    if (type instanceof StructType struct) {
      List<String> given =
          IntStream.range(0, struct.fields().size())
              .mapToObj(i -> value + "[" + (i + 1) + "]")
              .toList();
      List<String> fields =
          IntStream.range(0, given.size())
              .mapToObj(i -> convert(given.get(i), target.part(i), isWidened))
              .toList();
      return fields.equals(given)
          ? value
          : "IF(%s IS NULL, NULL, ROW(%s))".formatted(value, String.join(", ", fields));
    }
    if (type == TIMESTAMPTZ || type == TIMESTAMPTZ_NS) {
      return "at_timezone(%s, current_timezone())".formatted(value);
    }
    if (type == FLOAT && isWidened) {
      return "IF(is_finite(%1$s) AND is_infinite(CAST(%1$s AS real)), %2$s, CAST(%1$s AS real))"
          .formatted(value, fail(NUMERIC_VALUE_OUT_OF_RANGE, "Out of range for real"));
    }
    return target.length().isEmpty()
        ? value
        : "IF(length(%1$s) <> %2$s, %3$s, %1$s)"
            .formatted(
                value,
                target.length().getAsInt(),
                fail(INVALID_CAST_ARGUMENT, target.invalidValueMessage()));
  }

  private static String transform(
      String function,
      String value,
      String variables,
      String variable,
      CastTarget part,
      boolean isWidened) {
    String converted = convert(variable, part, isWidened);
    return converted.equals(variable)
        ? value
        : "%s(%s, (%s) -> %s)".formatted(function, value, variables, converted);
  }
}
