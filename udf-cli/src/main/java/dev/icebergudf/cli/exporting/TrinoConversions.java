package dev.icebergudf.cli.exporting;

import static dev.icebergudf.types.PrimitiveType.DATE;
import static dev.icebergudf.types.PrimitiveType.TIME;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP_NS;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.engine.TrinoCasts;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.Set;

/**
 * Does in a routine what a call does to each value that goes in or out: it moves an instant to the
 * session's zone, and checks the length of a {@code fixed[n]}.
 */
final class TrinoConversions {
  private static final Set<Type> LOCAL = Set.of(DATE, TIME, TIMESTAMP, TIMESTAMP_NS);
  private static final SqlTypes TYPES = new SqlTypes(Dialect.TRINO);

  private TrinoConversions() {}

  /** Converts a parameter, which may be read several times. */
  static String argument(String value, CastTarget target) {
    String converted = TrinoCasts.convertParts(value, target, TrinoCasts::convert);
    boolean losesNames =
        !converted.equals(value)
            && NestedTypes.contains(target.type(), StructType.class::isInstance);
    return losesNames ? TYPES.plainCast(converted, target.type()) : converted;
  }

  /**
   * Casts a body, whose own type is not known here, to the declared one.
   *
   * @param choosesZone whether the body may give an instant in a zone other than the session's
   */
  static String result(String body, CastTarget target, boolean choosesZone)
      throws NotExportableException {
    Type declared = target.type();
    if (choosesZone && LOCAL.contains(declared)) {
      String moved = TrinoCasts.inSessionZone("CAST(" + body + " AS timestamp(12) with time zone)");
      return "CASE WHEN typeof(%s) LIKE 'timestamp%% with time zone'\nTHEN %s\nELSE %s END"
          .formatted(body, TYPES.plainCast(moved, declared), TYPES.plainCast(body, declared));
    }
    if (choosesZone && NestedTypes.contains(declared, LOCAL::contains)) {
      throw new NotExportableException(
          "Trino would cast an instant within its result to a date or a time in the zone that the body chose, and not in the session's");
    }
    // Text that becomes an instant may name a zone too.
    String value = TYPES.plainCast(body, declared);
    // Where a conversion reads the value several times, a lambda evaluates it once.
    return declared instanceof PrimitiveType || argument("r", target).equals("r")
        ? argument(value, target)
        : "transform(ARRAY[%s], r -> %s)[1]".formatted(value, argument("r", target));
  }
}
