package dev.icebergudf.spark;

import static java.util.Map.entry;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Maps types between the spec and Spark. */
final class SparkTypes {
  private static final Map<DataType, Type> SIMPLE =
      Map.ofEntries(
          entry(DataTypes.NullType, PrimitiveType.UNKNOWN),
          entry(DataTypes.BooleanType, PrimitiveType.BOOLEAN),
          entry(DataTypes.ByteType, PrimitiveType.INT),
          entry(DataTypes.ShortType, PrimitiveType.INT),
          entry(DataTypes.IntegerType, PrimitiveType.INT),
          entry(DataTypes.LongType, PrimitiveType.LONG),
          entry(DataTypes.FloatType, PrimitiveType.FLOAT),
          entry(DataTypes.DoubleType, PrimitiveType.DOUBLE),
          entry(DataTypes.DateType, PrimitiveType.DATE),
          entry(DataTypes.TimestampNTZType, PrimitiveType.TIMESTAMP),
          entry(DataTypes.TimestampType, PrimitiveType.TIMESTAMPTZ),
          entry(DataTypes.BinaryType, PrimitiveType.BINARY),
          entry(DataTypes.VariantType, PrimitiveType.VARIANT));

  private SparkTypes() {}

  /**
   * The Spark type for a type in an overload's signature.
   *
   * @throws ResolutionException if Spark has none
   */
  static DataType toSpark(Type type, Overload overload) {
    if (type instanceof PrimitiveType primitive) {
      return switch (primitive) {
        case UNKNOWN -> DataTypes.NullType;
        case BOOLEAN -> DataTypes.BooleanType;
        case INT -> DataTypes.IntegerType;
        case LONG -> DataTypes.LongType;
        case FLOAT -> DataTypes.FloatType;
        case DOUBLE -> DataTypes.DoubleType;
        case DATE -> DataTypes.DateType;
        case TIMESTAMP -> DataTypes.TimestampNTZType;
        case TIMESTAMPTZ -> DataTypes.TimestampType;
        case STRING, UUID -> DataTypes.StringType;
        case BINARY -> DataTypes.BinaryType;
        case VARIANT -> DataTypes.VariantType;
        case TIME, TIMESTAMP_NS, TIMESTAMPTZ_NS -> throw lacking(type, overload);
      };
    }
    if (type instanceof DecimalType decimal) {
      return DataTypes.createDecimalType(decimal.precision(), decimal.scale());
    }
    if (type instanceof FixedType) {
      return DataTypes.BinaryType;
    }
    if (type instanceof ListType list) {
      return DataTypes.createArrayType(toSpark(list.element(), overload));
    }
    if (type instanceof MapType map) {
      return DataTypes.createMapType(toSpark(map.key(), overload), toSpark(map.value(), overload));
    }
    if (type instanceof dev.icebergudf.types.StructType struct) {
      return DataTypes.createStructType(
          struct.fields().stream()
              .map(
                  each ->
                      DataTypes.createStructField(
                          each.name(), toSpark(each.type(), overload), true))
              .toList());
    }
    throw lacking(type, overload);
  }

  private static ResolutionException lacking(Type type, Overload overload) {
    return overload.unsupported("Spark has no type for " + type);
  }

  /** Refuses an overload with a parameter or a result that Spark has no type for. */
  static void checkSupported(Overload overload) {
    overload.parameters().forEach(parameter -> toSpark(parameter.type(), overload));
    toSpark(overload.definition().returnType(), overload);
  }

  /** The narrowest of the spec's types that holds a Spark type's values, if one does. */
  static Optional<Type> fromSpark(DataType type) {
    if (type instanceof StringType) {
      return Optional.of(PrimitiveType.STRING);
    }
    if (type instanceof org.apache.spark.sql.types.DecimalType decimal && decimal.scale() >= 0) {
      return Optional.of(new DecimalType(decimal.precision(), decimal.scale()));
    }
    if (type instanceof ArrayType array) {
      return fromSpark(array.elementType()).map(ListType::new);
    }
    if (type instanceof org.apache.spark.sql.types.MapType map) {
      return fromSpark(map.keyType())
          .flatMap(key -> fromSpark(map.valueType()).map(value -> new MapType(key, value)));
    }
    if (type instanceof StructType struct) {
      return fromSpark(struct.fields());
    }
    return Optional.ofNullable(SIMPLE.get(type));
  }

  private static Optional<Type> fromSpark(StructField[] fields) {
    List<dev.icebergudf.types.StructType.Field> mapped = new ArrayList<>();
    Set<String> names = new HashSet<>(Set.of(""));
    for (StructField field : fields) {
      Optional<Type> type = fromSpark(field.dataType());
      if (type.isEmpty()) {
        return Optional.empty();
      }
      // Spark allows empty and repeated names, as in struct(x, x). Such fields go by position.
      String name = names.add(field.name()) ? field.name() : field.name() + "#" + mapped.size();
      mapped.add(new dev.icebergudf.types.StructType.Field(name, type.get()));
    }
    return Optional.of(new dev.icebergudf.types.StructType(mapped));
  }

  /**
   * The value in a type, under the caller's time zone and ANSI setting; empty if it has no cast.
   */
  static Optional<Expression> cast(Expression value, DataType type) {
    if (value.dataType().equals(type)) {
      return Optional.of(value);
    }
    Expression cast = explicitCast(value, type);
    return cast.resolved() ? Optional.of(cast) : Optional.empty();
  }

  static Expression explicitCast(Expression value, DataType type) {
    return new Cast(value, type, Option.apply(SQLConf.get().sessionLocalTimeZone()));
  }
}
