package dev.icebergudf.spark.type;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.Branches;
import dev.icebergudf.spark.expression.FloatingPointCast;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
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
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.TransformKeys;
import org.apache.spark.sql.catalyst.expressions.TransformValues;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * The casts that a call adds, of its arguments and of its result. At any depth, a number is rounded
 * half away from zero, and a value that does not fit is an error whatever the ANSI setting.
 */
public final class Casts {
  private Casts() {}

  /** The value in a type, under the caller's time zone; empty if it has no cast. */
  public static Optional<Expression> cast(Expression value, DataType type) {
    if (value.dataType().equals(type)) {
      return Optional.of(value);
    }
    return Cast.canAnsiCast(value.dataType(), type)
        ? Optional.of(convert(value, type))
        : Optional.empty();
  }

  /** The cast that the caller would get by writing one. */
  public static Expression sessionCast(Expression value, DataType type) {
    return new Cast(value, type, timeZone());
  }

  private static Expression convert(Expression value, DataType to) {
    Expression rounded = needsRounding(value.dataType(), to) ? round(value, to) : value;
    return rounded.dataType().equals(to)
        ? rounded
        : new Cast(rounded, to, timeZone(), EvalMode.ANSI());
  }

  /** Whether Spark's own cast would go wrong in some part of a value. */
  private static boolean needsRounding(DataType from, DataType to) {
    if (from instanceof ArrayType source && to instanceof ArrayType target) {
      return needsRounding(source.elementType(), target.elementType());
    }
    if (from instanceof MapType source && to instanceof MapType target) {
      return needsRounding(source.keyType(), target.keyType())
          || needsRounding(source.valueType(), target.valueType());
    }
    if (from instanceof StructType source && to instanceof StructType target) {
      return IntStream.range(0, source.length())
          .anyMatch(i -> needsRounding(source.apply(i).dataType(), target.apply(i).dataType()));
    }
    if (from instanceof DecimalType decimal) {
      return decimal.scale() > 0 && to instanceof IntegralType;
    }
    return (from instanceof FloatType || from instanceof DoubleType)
        && to instanceof NumericType
        && !(to instanceof DoubleType || to.equals(from));
  }

  private static Expression round(Expression value, DataType to) {
    DataType from = value.dataType();
    if (from instanceof ArrayType source && to instanceof ArrayType target) {
      return new ArrayTransform(
          value, converter(List.of(source.elementType()), 0, target.elementType()));
    }
    if (from instanceof MapType source && to instanceof MapType target) {
      Expression withKeys =
          source.keyType().equals(target.keyType())
              ? value
              : new TransformKeys(
                  value,
                  converter(List.of(source.keyType(), source.valueType()), 0, target.keyType()));
      return new TransformValues(
          withKeys,
          converter(List.of(target.keyType(), source.valueType()), 1, target.valueType()));
    }
    if (to instanceof StructType target) {
      return roundFields(value, target);
    }
    return from instanceof DecimalType ? new Round(value) : new FloatingPointCast(value, to);
  }

  /** A lambda that converts one of its arguments. */
  private static Expression converter(List<DataType> types, int position, DataType to) {
    List<NamedLambdaVariable> variables =
        types.stream()
            .map(
                type ->
                    new NamedLambdaVariable(
                        "part", type, true, NamedExpression.newExprId(), new AtomicReference<>()))
            .toList();
    return new LambdaFunction(convert(variables.get(position), to), Scala.seq(variables), false);
  }

  private static Expression roundFields(Expression value, StructType to) {
    ArgumentVariable row =
        new ArgumentVariable(value.dataType().catalogString(), "row", value.dataType());
    List<Expression> namesAndValues = new ArrayList<>();
    for (int i = 0; i < to.length(); i++) {
      namesAndValues.add(Literal.create(to.apply(i).name(), DataTypes.StringType));
      namesAndValues.add(
          convert(new GetStructField(row, i, Option.empty()), to.apply(i).dataType()));
    }
    Expression fields =
        Branches.onlyIf(new IsNotNull(row), new CreateNamedStruct(Scala.seq(namesAndValues)));
    return new BoundScalar("cast", List.of(row), List.of(value), fields);
  }

  private static Option<String> timeZone() {
    return Option.apply(SQLConf.get().sessionLocalTimeZone());
  }
}
