package dev.icebergudf.trino.catalog;

import dev.icebergudf.engine.ValueTypes;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.ListType;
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
    return switch (type) {
      case ArrayType array -> toIceberg(array.getElementType()).map(ListType::new);
      case MapType map ->
          ValueTypes.map(toIceberg(map.getKeyType()), toIceberg(map.getValueType()));
      case RowType row ->
          ValueTypes.struct(
              row.getFields(),
              field -> field.getName().orElse(""),
              field -> toIceberg(field.getType()));
      case io.trino.spi.type.DecimalType decimal ->
          Optional.of(new DecimalType(decimal.getPrecision(), decimal.getScale()));
      case TimeType time ->
          time.getPrecision() <= MICROS ? Optional.of(PrimitiveType.TIME) : Optional.empty();
      case TimestampType local ->
          byPrecision(local.getPrecision(), PrimitiveType.TIMESTAMP, PrimitiveType.TIMESTAMP_NS);
      case TimestampWithTimeZoneType instant ->
          byPrecision(
              instant.getPrecision(), PrimitiveType.TIMESTAMPTZ, PrimitiveType.TIMESTAMPTZ_NS);
      default -> byName(type.getBaseName());
    };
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
