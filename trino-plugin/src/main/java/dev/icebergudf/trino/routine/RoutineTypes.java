package dev.icebergudf.trino.routine;

import static dev.icebergudf.types.PrimitiveType.BINARY;
import static dev.icebergudf.types.PrimitiveType.BOOLEAN;
import static dev.icebergudf.types.PrimitiveType.DATE;
import static dev.icebergudf.types.PrimitiveType.DOUBLE;
import static dev.icebergudf.types.PrimitiveType.FLOAT;
import static dev.icebergudf.types.PrimitiveType.LONG;
import static dev.icebergudf.types.PrimitiveType.STRING;
import static dev.icebergudf.types.PrimitiveType.TIME;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ_NS;
import static dev.icebergudf.types.PrimitiveType.UUID;
import static dev.icebergudf.types.PrimitiveType.VARIANT;
import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.engine.CastTable;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Keeps a routine from the casts that would give a wrong value. Without the inliner, the connector
 * sees the type of neither an argument nor a body, so the routine asks {@code typeof} for the
 * body's, and Trino folds the answer.
 */
final class RoutineTypes {
  /** An Iceberg type that is cast as some of Trino's are, with a pattern for their names. */
  private static final List<Map.Entry<Type, String>> NAMES =
      List.of(
          entry(BOOLEAN, "boolean"),
          entry(LONG, "tinyint|smallint|integer|bigint|decimal\\(\\d+, ?\\d+\\)"),
          entry(DOUBLE, "real|double"),
          entry(STRING, "(var)?char(\\(\\d+\\))?"),
          entry(BINARY, "varbinary"),
          entry(UUID, "uuid"),
          entry(DATE, "date"),
          entry(TIME, "time\\(\\d\\)"),
          entry(TIMESTAMP, "timestamp\\(\\d\\)"),
          entry(TIMESTAMPTZ, "timestamp\\(\\d\\) with time zone"),
          entry(VARIANT, "variant"),
          entry(new GeometryType("OGC:CRS84"), "geometry"),
          entry(new GeographyType("OGC:CRS84", "spherical"), "sphericalgeography"));

  /** Trino coerces each of these to those after it. */
  private static final List<Type> TIMES =
      List.of(DATE, TIMESTAMP, PrimitiveType.TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS);

  private RoutineTypes() {}

  /** Refuses a parameter to which Trino would pass a row whose fields are in another order. */
  static void checkParameters(Overload overload) {
    for (Parameter parameter : overload.parameters()) {
      if (NestedTypes.contains(parameter.type(), RoutineTypes::hasFieldsAlike)) {
        throw overload.unsupported(
            "parameter %s has fields that a caller could swap unseen, so it needs iceberg-udf.inline=true"
                .formatted(parameter.name()));
      }
    }
  }

  /** A regular expression for the types, as {@code typeof} spells them, that a result may have. */
  static String resultPattern(Type declared) {
    return "(?i)^" + pattern(declared) + "$";
  }

  private static String pattern(Type declared) {
    String names =
        switch (declared) {
          case ListType list -> "array\\(%s\\)".formatted(pattern(list.element()));
          case MapType map ->
              "map\\(%s, ?%s\\)".formatted(pattern(map.key()), pattern(map.value()));
          case StructType struct ->
              struct.fields().stream()
                  .map(field -> fieldName(struct, field) + pattern(field.type()))
                  .collect(joining(", ?", "row\\(", "\\)"));
          default ->
              NAMES.stream()
                  .filter(each -> isCastAlike(each.getKey(), declared))
                  .map(Map.Entry::getValue)
                  .collect(joining("|"));
        };
    return "(unknown|" + names + ")";
  }

  /** No name, or any but that of another field. */
  private static String fieldName(StructType struct, StructType.Field field) {
    return struct.fields().stream()
            .filter(other -> !other.name().equalsIgnoreCase(field.name()))
            .map(other -> "(?!\"?%s\"? )".formatted(Pattern.quote(other.name())))
            .collect(joining())
        + "((\"[^\"]*\")+ |[^\",()]+ )?";
  }

  /** Trino's own cast would read an instant in the zone that it came in. */
  private static boolean isCastAlike(Type from, Type to) {
    return CastTable.allows(from, to)
        && (from != TIMESTAMPTZ || to == TIMESTAMPTZ || to == TIMESTAMPTZ_NS);
  }

  private static boolean hasFieldsAlike(Type type) {
    List<Type> families = NestedTypes.partsOf(type).stream().map(RoutineTypes::family).toList();
    return type instanceof StructType && Set.copyOf(families).size() < families.size();
  }

  /** A type that stands for all those that one value could be coerced to. */
  private static Type family(Type type) {
    return switch (type) {
      case ListType list -> new ListType(family(list.element()));
      case MapType map -> new MapType(family(map.key()), family(map.value()));
      case StructType struct -> new StructType(List.of());
      case DecimalType decimal -> DOUBLE;
      case FixedType fixed -> BINARY;
      default -> {
        if (type == PrimitiveType.INT || type == LONG || type == FLOAT) {
          yield DOUBLE;
        }
        yield TIMES.contains(type) ? TIMESTAMPTZ : type;
      }
    };
  }
}
