package dev.icebergudf.cli.exporting;

import static dev.icebergudf.cli.exporting.StatementWriter.holds;
import static dev.icebergudf.types.PrimitiveType.DATE;
import static dev.icebergudf.types.PrimitiveType.TIME;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ_NS;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP_NS;

import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.sandbox.sql.SqlTypes;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A call reads a {@code timestamptz} in the session's zone, and Trino reads one in the zone that
 * the value carries. So a routine moves each that goes in or out to the session's zone.
 */
final class TrinoZones {
  private static final Set<Type> INSTANTS = Set.of(TIMESTAMPTZ, TIMESTAMPTZ_NS);
  private static final Set<Type> LOCAL = Set.of(DATE, TIME, TIMESTAMP, TIMESTAMP_NS);
  private static final SqlTypes TYPES = new SqlTypes(Dialect.TRINO);

  private TrinoZones() {}

  /** Moves the instants in a value of a known type. */
  static String inSessionZone(String value, Type type) {
    if (!holds(type, INSTANTS)) {
      return value;
    }
    if (type instanceof ListType list) {
      return "transform(%s, e -> %s)".formatted(value, inSessionZone("e", list.element()));
    }
    if (type instanceof MapType map) {
      return "transform_values(transform_keys(%s, (k, v) -> %s), (k, v) -> %s)"
          .formatted(value, inSessionZone("k", map.key()), inSessionZone("v", map.value()));
    }
    if (type instanceof StructType struct) {
      List<String> fields = new ArrayList<>();
      for (StructType.Field field : struct.fields()) {
        fields.add(inSessionZone("r[" + (fields.size() + 1) + "]", field.type()));
      }
      // The lambda evaluates the value once, for all the fields.
      return "transform(ARRAY[%s], r -> if(r IS NOT NULL, %s))[1]"
          .formatted(value, cast("ROW(" + String.join(", ", fields) + ")", type));
    }
    return "at_timezone(" + value + ", current_timezone())";
  }

  /**
   * Casts a body, whose own type is not known here, to the declared one.
   *
   * @param choosesZone whether the body may give an instant in a zone other than the session's
   */
  static String result(String body, Type declared, boolean choosesZone) throws UnfitException {
    if (choosesZone && LOCAL.contains(declared)) {
      String moved =
          inSessionZone("CAST(" + body + " AS timestamp(12) with time zone)", TIMESTAMPTZ);
      return "CASE WHEN typeof(%s) LIKE 'timestamp%% with time zone'\nTHEN %s\nELSE %s END"
          .formatted(body, cast(moved, declared), cast(body, declared));
    }
    if (choosesZone && holds(declared, LOCAL)) {
      throw new UnfitException(
          "Trino would cast an instant within its result to a date or a time in the zone that the body chose, and not in the session's");
    }
    // Text that becomes an instant may name a zone too.
    return inSessionZone(cast(body, declared), declared);
  }

  private static String cast(String value, Type type) {
    return "CAST(" + value + " AS " + TYPES.toEngine(type).orElseThrow() + ")";
  }
}
