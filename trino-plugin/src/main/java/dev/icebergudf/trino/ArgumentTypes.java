package dev.icebergudf.trino;

import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.TimeType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the narrowest Iceberg type that holds a Trino value, by which an overload is picked. */
final class ArgumentTypes {
  private static final int MICROS = 6;
  private static final int NANOS = 9;

  private ArgumentTypes() {}

  static Optional<Type> toIceberg(io.trino.spi.type.Type type) {
    if (type instanceof io.trino.spi.type.DecimalType decimal) {
      return Optional.of(new DecimalType(decimal.getPrecision(), decimal.getScale()));
    }
    if (type instanceof TimeType time) {
      return time.getPrecision() <= MICROS ? Optional.of(PrimitiveType.TIME) : Optional.empty();
    }
    if (type instanceof TimestampType timestamp) {
      return byPrecision(
          timestamp.getPrecision(), PrimitiveType.TIMESTAMP, PrimitiveType.TIMESTAMP_NS);
    }
    if (type instanceof TimestampWithTimeZoneType timestamp) {
      return byPrecision(
          timestamp.getPrecision(), PrimitiveType.TIMESTAMPTZ, PrimitiveType.TIMESTAMPTZ_NS);
    }
    if (type instanceof ArrayType array) {
      return toIceberg(array.getElementType()).map(ListType::new);
    }
    if (type instanceof io.trino.spi.type.MapType map) {
      return toIceberg(map.getKeyType())
          .flatMap(key -> toIceberg(map.getValueType()).map(value -> new MapType(key, value)));
    }
    return type instanceof RowType row ? struct(row) : byName(type.getBaseName());
  }

  private static Optional<Type> byName(String name) {
    return Optional.ofNullable(
        switch (name) {
          case "unknown" -> PrimitiveType.UNKNOWN;
          case StandardTypes.BOOLEAN -> PrimitiveType.BOOLEAN;
          case StandardTypes.TINYINT, StandardTypes.SMALLINT, StandardTypes.INTEGER ->
              PrimitiveType.INT;
          case StandardTypes.BIGINT -> PrimitiveType.LONG;
          case StandardTypes.REAL -> PrimitiveType.FLOAT;
          case StandardTypes.DOUBLE -> PrimitiveType.DOUBLE;
          case StandardTypes.DATE -> PrimitiveType.DATE;
          case StandardTypes.VARCHAR, StandardTypes.CHAR -> PrimitiveType.STRING;
          case StandardTypes.UUID -> PrimitiveType.UUID;
          case StandardTypes.VARBINARY -> PrimitiveType.BINARY;
          case StandardTypes.VARIANT -> PrimitiveType.VARIANT;
          case StandardTypes.GEOMETRY -> new GeometryType("OGC:CRS84");
          case StandardTypes.SPHERICAL_GEOGRAPHY -> new GeographyType("OGC:CRS84", "spherical");
          default -> null;
        });
  }

  private static Optional<Type> byPrecision(int precision, Type micros, Type nanos) {
    return precision > NANOS ? Optional.empty() : Optional.of(precision > MICROS ? nanos : micros);
  }

  /** A field with no name, or with that of an earlier one, gets a name that matches nothing. */
  private static Optional<Type> struct(RowType row) {
    List<StructType.Field> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (RowType.Field field : row.getFields()) {
      Optional<Type> type = toIceberg(field.getType());
      if (type.isEmpty()) {
        return Optional.empty();
      }
      String name = field.getName().filter(names::add).orElse("$" + fields.size());
      fields.add(new StructType.Field(name, type.get()));
    }
    return Optional.of(new StructType(fields));
  }
}
