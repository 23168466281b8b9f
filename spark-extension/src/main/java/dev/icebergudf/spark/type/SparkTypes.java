package dev.icebergudf.spark.type;

import dev.icebergudf.engine.TypeMapping;
import dev.icebergudf.engine.ValueTypes;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Maps types between the spec and Spark. */
public final class SparkTypes extends TypeMapping<DataType> {
  public static final SparkTypes MAPPING = new SparkTypes();

  private SparkTypes() {}

  /** The Spark type for a type in the signature of an overload that is available. */
  public static DataType toSpark(Type type) {
    return MAPPING.toEngine(type).orElseThrow();
  }

  /** The narrowest of the spec's types that holds a Spark type's values, if one does. */
  public static Optional<Type> fromSpark(DataType type) {
    if (type instanceof ArrayType array) {
      return fromSpark(array.elementType()).map(ListType::new);
    }
    if (type instanceof MapType map) {
      return ValueTypes.map(fromSpark(map.keyType()), fromSpark(map.valueType()));
    }
    if (type instanceof StructType struct) {
      return ValueTypes.struct(
          List.of(struct.fields()), StructField::name, field -> fromSpark(field.dataType()));
    }
    return simple(type);
  }

  /**
   * As {@link #fromSpark}, for literals: Spark gives a zone to timestamps that are written with
   * none.
   */
  public static Optional<Type> fromSparkWithNoZone(DataType type) {
    Map<Type, Type> noZone = Map.of(PrimitiveType.TIMESTAMPTZ, PrimitiveType.TIMESTAMP);
    return fromSpark(type).map(zoned -> NestedTypes.replace(zoned, noZone));
  }

  /** A type as a CAST spells it, if Spark has it. */
  public static Optional<String> spell(Type type) {
    return MAPPING.toEngine(type).map(DataType::catalogString);
  }

  @Override
  protected Optional<DataType> primitive(PrimitiveType type) {
    return switch (type) {
      case UNKNOWN -> Optional.of(DataTypes.NullType);
      case BOOLEAN -> Optional.of(DataTypes.BooleanType);
      case INT -> Optional.of(DataTypes.IntegerType);
      case LONG -> Optional.of(DataTypes.LongType);
      case FLOAT -> Optional.of(DataTypes.FloatType);
      case DOUBLE -> Optional.of(DataTypes.DoubleType);
      case DATE -> Optional.of(DataTypes.DateType);
      case TIMESTAMP -> Optional.of(DataTypes.TimestampNTZType);
      case TIMESTAMPTZ -> Optional.of(DataTypes.TimestampType);
      case STRING, UUID -> Optional.of(DataTypes.StringType);
      case BINARY -> Optional.of(DataTypes.BinaryType);
      case VARIANT -> LineShim.variantType();
      case TIME, TIMESTAMP_NS, TIMESTAMPTZ_NS -> Optional.empty();
    };
  }

  @Override
  protected DataType decimal(DecimalType type) {
    return DataTypes.createDecimalType(type.precision(), type.scale());
  }

  @Override
  protected DataType list(DataType element) {
    return DataTypes.createArrayType(element);
  }

  @Override
  protected Optional<DataType> map(DataType key, DataType value) {
    return Optional.of(DataTypes.createMapType(key, value));
  }

  @Override
  protected Optional<DataType> struct(List<TypeMapping.Field<DataType>> fields) {
    return Optional.of(
        DataTypes.createStructType(
            fields.stream()
                .map(field -> DataTypes.createStructField(field.name(), field.type(), true))
                .toList()));
  }

  @Override
  protected Optional<DataType> geospatial(Type type) {
    return LineShim.geospatialType(type);
  }

  private static Optional<Type> simple(DataType type) {
    if (type instanceof StringType) {
      return Optional.of(PrimitiveType.STRING);
    }
    if (type instanceof org.apache.spark.sql.types.DecimalType decimal && decimal.scale() >= 0) {
      return Optional.of(new DecimalType(decimal.precision(), decimal.scale()));
    }
    if (type.equals(DataTypes.ByteType) || type.equals(DataTypes.ShortType)) {
      return Optional.of(PrimitiveType.INT);
    }
    for (PrimitiveType primitive : PrimitiveType.values()) {
      if (MAPPING.primitive(primitive).equals(Optional.of(type))) {
        return Optional.of(primitive);
      }
    }
    return LineShim.fromGeospatialType(type);
  }
}
