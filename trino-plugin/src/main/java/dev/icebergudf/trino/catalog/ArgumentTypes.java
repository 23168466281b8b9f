package dev.icebergudf.trino.catalog;

import dev.icebergudf.engine.TypeMapping;
import dev.icebergudf.engine.TypeShape;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.TimeType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import java.util.Optional;

/** Finds the narrowest Iceberg type that holds a Trino value, by which an overload is picked. */
public final class ArgumentTypes {
  private static final int MICROS = 6;
  private static final int NANOS = 9;

  private ArgumentTypes() {}

  public static Optional<Type> toIceberg(io.trino.spi.type.Type type) {
    return TypeShape.toIceberg(type, ArgumentTypes::shape);
  }

  private static TypeShape<io.trino.spi.type.Type> shape(io.trino.spi.type.Type type) {
    return switch (type) {
      case ArrayType array -> new TypeShape.ListOf<>(array.getElementType());
      case MapType map -> new TypeShape.MapOf<>(map.getKeyType(), map.getValueType());
      case RowType row ->
          new TypeShape.StructOf<>(
              row.getFields().stream()
                  .map(
                      field -> new TypeMapping.Field<>(field.getName().orElse(""), field.getType()))
                  .toList());
      default -> new TypeShape.Simple<>(simple(type));
    };
  }

  private static Optional<Type> simple(io.trino.spi.type.Type type) {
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
    return byName(type.getBaseName());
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
          case "variant" -> PrimitiveType.VARIANT;
          case StandardTypes.GEOMETRY -> new GeometryType("OGC:CRS84");
          case StandardTypes.SPHERICAL_GEOGRAPHY -> new GeographyType("OGC:CRS84", "spherical");
          default -> null;
        });
  }

  private static Optional<Type> byPrecision(int precision, Type micros, Type nanos) {
    return precision > NANOS ? Optional.empty() : Optional.of(precision > MICROS ? nanos : micros);
  }
}
