package dev.icebergudf.trino.catalog;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.TimeType.TIME_MICROS;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.TimestampType.TIMESTAMP_NANOS;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_NANOS;
import static io.trino.spi.type.UuidType.UUID;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Locale.ROOT;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.engine.TypeMapping;
import dev.icebergudf.trino.shim.SpiRelease;
import dev.icebergudf.trino.sql.Quoting;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.PrimitiveType;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeNotFoundException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Maps Iceberg's types to Trino's, as Trino's Iceberg connector does. */
public final class TrinoTypes extends TypeMapping<Type> {
  /** How a message names the engine that lacks a type. Some types come from plugins. */
  public static final String ENGINE = "this Trino";

  /** The two names of the one reference system that Trino's geography has. */
  private static final Set<String> WGS84 = Set.of("OGC:CRS84", "EPSG:4326");

  private final TypeManager types;

  public TrinoTypes(TypeManager types) {
    this.types = types;
  }

  /** The type of a bare NULL, which stands in for a type that Trino lacks. */
  public Type unknown() {
    return SpiRelease.type(types, "unknown");
  }

  /** A type as SQL, with every field's name quoted. */
  public static String toSql(Type type) {
    return switch (type) {
      case ArrayType array -> "array(" + toSql(array.getElementType()) + ")";
      case MapType map -> "map(" + toSql(map.getKeyType()) + ", " + toSql(map.getValueType()) + ")";
      case RowType row -> "row(" + fieldsToSql(row) + ")";
      default -> type.getDisplayName();
    };
  }

  public static String fieldsToSql(RowType row) {
    return row.getFields().stream()
        .map(field -> Quoting.quote(field.getName().orElseThrow()) + " " + toSql(field.getType()))
        .collect(joining(", "));
  }

  @Override
  protected Optional<Type> primitive(PrimitiveType type) {
    return Optional.ofNullable(
        switch (type) {
          case UNKNOWN -> null;
          case BOOLEAN -> BOOLEAN;
          case INT -> INTEGER;
          case LONG -> BIGINT;
          case FLOAT -> REAL;
          case DOUBLE -> DOUBLE;
          case DATE -> DATE;
          case TIME -> TIME_MICROS;
          case TIMESTAMP -> TIMESTAMP_MICROS;
          case TIMESTAMPTZ -> TIMESTAMP_TZ_MICROS;
          case TIMESTAMP_NS -> TIMESTAMP_NANOS;
          case TIMESTAMPTZ_NS -> TIMESTAMP_TZ_NANOS;
          case STRING -> VARCHAR;
          case UUID -> UUID;
          case BINARY -> VARBINARY;
          case VARIANT -> byName("variant").orElse(null);
        });
  }

  @Override
  protected Type decimal(DecimalType type) {
    return createDecimalType(type.precision(), type.scale());
  }

  @Override
  protected Type list(Type element) {
    return new ArrayType(element);
  }

  @Override
  protected Optional<Type> map(Type key, Type value) {
    return key.isComparable()
        ? Optional.of(new MapType(key, value, types.getTypeOperators()))
        : Optional.empty();
  }

  @Override
  protected Optional<Type> struct(List<TypeMapping.Field<Type>> fields) {
    return fields.isEmpty()
        ? Optional.empty()
        : Optional.of(
            RowType.from(
                fields.stream().map(field -> RowType.field(field.name(), field.type())).toList()));
  }

  @Override
  protected Optional<Type> geospatial(dev.icebergudf.types.Type type) {
    if (type instanceof GeometryType) {
      return byName(StandardTypes.GEOMETRY);
    }
    return type instanceof GeographyType geography
            && geography.algorithm().equals("spherical")
            && WGS84.contains(geography.crs().toUpperCase(ROOT))
        ? byName(StandardTypes.SPHERICAL_GEOGRAPHY)
        : Optional.empty();
  }

  private Optional<Type> byName(String name) {
    try {
      return Optional.of(SpiRelease.type(types, name));
    } catch (TypeNotFoundException e) {
      return Optional.empty();
    }
  }
}
