package dev.icebergudf.trino.routine;

import static dev.icebergudf.types.PrimitiveType.DOUBLE;
import static dev.icebergudf.types.PrimitiveType.FLOAT;
import static io.trino.spi.StandardErrorCode.NUMERIC_VALUE_OUT_OF_RANGE;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.engine.TrinoCasts;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.Type;
import io.trino.spi.StandardErrorCode;
import java.util.Map;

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
    return TrinoCasts.convertParts(value, target, TrinoCasts::convert);
  }

  /** As {@link #argument}, for a value of the {@link #widened} type. Its floats must fit. */
  static String result(String value, CastTarget target) {
    return TrinoCasts.convertParts(value, target, RoutineCasts::narrow);
  }

  /** A type with a double for each float, since Trino's cast makes a float too large infinite. */
  static Type widened(Type type) {
    return NestedTypes.replace(type, Map.of(FLOAT, DOUBLE));
  }

  static String fail(StandardErrorCode code, String message) {
    return TrinoCasts.fail(code.toErrorCode().getCode(), message);
  }

  private static String narrow(String value, CastTarget target) {
    if (target.type() != FLOAT) {
      return TrinoCasts.convert(value, target);
    }
    return "IF(is_finite(%1$s) AND is_infinite(CAST(%1$s AS real)), %2$s, CAST(%1$s AS real))"
        .formatted(value, fail(NUMERIC_VALUE_OUT_OF_RANGE, "Out of range for real"));
  }
}
