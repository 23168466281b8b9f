package dev.icebergudf.spark.type;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.Branches;
import dev.icebergudf.spark.expression.CheckedValue;
import dev.icebergudf.spark.expression.FloatingPointCast;
import dev.icebergudf.spark.expression.RepeatedHour;
import dev.icebergudf.types.PrimitiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.TransformKeys;
import org.apache.spark.sql.catalyst.expressions.TransformValues;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import scala.Option;

/**
 * The casts that a call adds, of its arguments and of its result. At any depth, a number is rounded
 * half away from zero, a UUID is in lower case, and a value that does not fit is an error whatever
 * the ANSI setting.
 */
public final class Casts {
  private Casts() {}

  /** An argument as a value of the parameter that the picker found for it. */
  public static Expression argument(Expression value, Overload overload, CastTarget parameter) {
    requireCast(value, parameter, overload::unsupported);
    return convert(value, parameter);
  }

  /** What a body gives as a value of the declared type, unless that cast is refused. */
  public static Expression result(Expression value, Overload overload, CastTarget declared) {
    DataType from = value.dataType();
    Optional<String> refusal = declared.refusal(SparkTypes.fromSpark(from), from.simpleString());
    if (refusal.isPresent()) {
      throw overload.invalidBody(refusal.get());
    }
    requireCast(value, declared, overload::invalidBody);
    return convert(value, declared);
  }

  /** The cast that the caller would get by writing one. */
  public static Expression sessionCast(Expression value, DataType type) {
    return new Cast(value, type, timeZone());
  }

  private static void requireCast(
      Expression value, CastTarget target, Function<String, RuntimeException> error) {
    DataType from = value.dataType();
    DataType to = typeOf(target);
    if (!from.equals(to) && !Cast.canAnsiCast(from, to)) {
      throw error.apply(
          "Spark cannot cast %s from %s to %s"
              .formatted(target.place(), from.simpleString(), to.simpleString()));
    }
  }

  private static Expression convert(Expression value, CastTarget target) {
    return ansiCast(
        needsMore(value.dataType(), target) ? prepare(value, target) : value, typeOf(target));
  }

  private static Expression ansiCast(Expression value, DataType to) {
    return value.dataType().equals(to) ? value : new Cast(value, to, timeZone(), EvalMode.ANSI());
  }

  /** Whether Spark's own cast could give another value, or miss an error, in some part. */
  private static boolean needsMore(DataType from, CastTarget target) {
    if (from instanceof ArrayType array) {
      return needsMore(array.elementType(), target.part(0));
    }
    if (from instanceof MapType map) {
      return changesKeys(map, target) || needsMore(map.valueType(), target.part(1));
    }
    if (from instanceof StructType struct) {
      return IntStream.range(0, struct.length())
          .anyMatch(i -> needsMore(struct.apply(i).dataType(), target.part(i)));
    }
    if (from instanceof StringType) {
      return target.textPattern().isPresent();
    }
    if (from instanceof BinaryType) {
      return target.length().isPresent();
    }
    DataType to = typeOf(target);
    if (from instanceof DateType || from instanceof TimestampNTZType) {
      return to instanceof TimestampType || (from instanceof DateType && to instanceof StringType);
    }
    if (from instanceof DecimalType decimal) {
      return decimal.scale() > 0 && to instanceof IntegralType;
    }
    return (from instanceof FloatType || from instanceof DoubleType)
        && to instanceof NumericType
        && !(to instanceof DoubleType || to.equals(from));
  }

  /** Spark's own cast would leave a map with two equal keys. */
  private static boolean changesKeys(MapType from, CastTarget target) {
    CastTarget key = target.part(0);
    return needsMore(from.keyType(), key) || !Cast.canUpCast(from.keyType(), typeOf(key));
  }

  /** A value for which Spark's own cast is right. */
  private static Expression prepare(Expression value, CastTarget target) {
    DataType from = value.dataType();
    if (from instanceof ArrayType array) {
      return new ArrayTransform(value, converter(List.of(array.elementType()), 0, target.part(0)));
    }
    if (from instanceof MapType map) {
      Expression withKeys =
          changesKeys(map, target)
              ? new TransformKeys(
                  value, converter(List.of(map.keyType(), map.valueType()), 0, target.part(0)))
              : value;
      DataType keys = ((MapType) withKeys.dataType()).keyType();
      return new TransformValues(
          withKeys, converter(List.of(keys, map.valueType()), 1, target.part(1)));
    }
    if (from instanceof StructType) {
      return convertFields(value, target);
    }
    if (from instanceof StringType) {
      return readText(value, target);
    }
    if (from instanceof BinaryType) {
      return CheckedValue.ofLength(
          value, target.length().orElseThrow(), target.invalidValueMessage());
    }
    if (typeOf(target) instanceof TimestampType) {
      return RepeatedHour.after(
          ansiCast(value, DataTypes.TimestampType), DateTimeUtils.getZoneId(timeZone().get()));
    }
    if (from instanceof DateType) {
      // Spark alone writes a sign before a year of five digits.
      return new StringTrimLeft(ansiCast(value, DataTypes.StringType), Option.apply(text("+")));
    }
    return from instanceof DecimalType
        ? new Round(value)
        : new FloatingPointCast(value, typeOf(target));
  }

  private static Expression readText(Expression value, CastTarget target) {
    Expression checked =
        CheckedValue.matching(
            ansiCast(value, DataTypes.StringType),
            target.textPattern().orElseThrow(),
            target.invalidValueMessage());
    if (target.type() == PrimitiveType.FLOAT) {
      return convert(ansiCast(checked, DataTypes.DoubleType), target);
    }
    return target.type() == PrimitiveType.UUID ? new Lower(checked) : checked;
  }

  /** A lambda that converts one of its arguments. */
  private static Expression converter(List<DataType> types, int position, CastTarget to) {
    List<NamedLambdaVariable> variables =
        types.stream().map(type -> Nodes.lambdaVariable("part", type)).toList();
    return new LambdaFunction(convert(variables.get(position), to), Scala.seq(variables), false);
  }

  private static Expression convertFields(Expression value, CastTarget target) {
    StructType to = (StructType) typeOf(target);
    ArgumentVariable row =
        new ArgumentVariable(value.dataType().catalogString(), "row", value.dataType());
    List<Expression> namesAndValues = new ArrayList<>();
    for (int i = 0; i < to.length(); i++) {
      namesAndValues.add(text(to.apply(i).name()));
      namesAndValues.add(convert(new GetStructField(row, i, Option.empty()), target.part(i)));
    }
    Expression fields =
        Branches.onlyIf(new IsNotNull(row), new CreateNamedStruct(Scala.seq(namesAndValues)));
    return new BoundScalar("cast", List.of(row), List.of(value), fields);
  }

  private static DataType typeOf(CastTarget target) {
    return SparkTypes.toSpark(target.type());
  }

  private static Expression text(String text) {
    return Literal.create(text, DataTypes.StringType);
  }

  private static Option<String> timeZone() {
    return Option.apply(SQLConf.get().sessionLocalTimeZone());
  }
}
