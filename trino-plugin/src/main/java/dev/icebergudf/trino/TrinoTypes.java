package dev.icebergudf.trino;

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
import static io.trino.spi.type.VariantType.VARIANT;
import static java.util.stream.Collectors.joining;

import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.GeographyType;
import dev.icebergudf.types.GeometryType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Maps Iceberg's types to Trino's, as Trino's Iceberg connector does. */
final class TrinoTypes {
  private static final GeographyType WGS84_SPHERE = new GeographyType("OGC:CRS84", "spherical");

  private final TypeManager types;

  TrinoTypes(TypeManager types) {
    this.types = types;
  }

  /** The type of a bare NULL, which stands in for a type that Trino lacks. */
  Type unknown() {
    return types.getType(new TypeDescriptor("unknown"));
  }

  /** The same type in Trino, if Trino has it. */
  Optional<Type> toTrino(dev.icebergudf.types.Type type) {
    if (type instanceof PrimitiveType primitive) {
      return primitive(primitive);
    }
    if (type instanceof DecimalType decimal) {
      return decimal.scale() >= 0 && decimal.scale() <= decimal.precision()
          ? Optional.of(createDecimalType(decimal.precision(), decimal.scale()))
          : Optional.empty();
    }
    if (type instanceof FixedType) {
      return Optional.of(VARBINARY);
    }
    if (type instanceof ListType list) {
      return toTrino(list.element()).map(ArrayType::new);
    }
    if (type instanceof dev.icebergudf.types.MapType map) {
      return toTrino(map.key())
          .filter(Type::isComparable)
          .flatMap(
              key ->
                  toTrino(map.value())
                      .map(value -> new MapType(key, value, types.getTypeOperators())));
    }
    if (type instanceof StructType struct) {
      return row(struct);
    }
    if (type instanceof GeometryType) {
      return fromPlugin(StandardTypes.GEOMETRY);
    }
    return type.equals(WGS84_SPHERE)
        ? fromPlugin(StandardTypes.SPHERICAL_GEOGRAPHY)
        : Optional.empty();
  }

  /** A type as SQL, with every field's name quoted. */
  static String toSql(Type type) {
    if (type instanceof ArrayType array) {
      return "array(" + toSql(array.getElementType()) + ")";
    }
    if (type instanceof MapType map) {
      return "map(" + toSql(map.getKeyType()) + ", " + toSql(map.getValueType()) + ")";
    }
    if (type instanceof RowType row) {
      return "row(" + fieldsToSql(row) + ")";
    }
    return type.getDisplayName();
  }

  static String fieldsToSql(RowType row) {
    return row.getFields().stream()
        .map(field -> SqlText.quote(field.getName().orElseThrow()) + " " + toSql(field.getType()))
        .collect(joining(", "));
  }

  private static Optional<Type> primitive(PrimitiveType type) {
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
          case VARIANT -> VARIANT;
        });
  }

  private Optional<Type> row(StructType struct) {
    List<RowType.Field> fields = new ArrayList<>();
    for (StructType.Field field : struct.fields()) {
      Optional<Type> type = toTrino(field.type());
      if (type.isEmpty()) {
        return Optional.empty();
      }
      fields.add(RowType.field(field.name(), type.get()));
    }
    return fields.isEmpty() ? Optional.empty() : Optional.of(RowType.from(fields));
  }

  private Optional<Type> fromPlugin(String name) {
    try {
      return Optional.of(types.getType(new TypeDescriptor(name)));
    } catch (TypeNotFoundException e) {
      return Optional.empty();
    }
  }
}
