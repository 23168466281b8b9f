package dev.icebergudf.spark.expression;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.base.CaseFormat;
import com.google.common.math.DoubleMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.errors.QueryExecutionErrors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Casts a float or a double to a narrower number, rounding half away from zero. What does not fit
 * is an error. Even under ANSI, Spark's own cast would cut the fraction off, give null for a NaN as
 * a decimal, and give infinity for a double that is too large for a float.
 */
public final class FloatingPointCast extends CustomUnary {

  private final DataType to;

  /** The type is int, long, float or a decimal. */
  public FloatingPointCast(Expression value, DataType to) {
    super(value);
    this.to = to;
  }

  // These four are public for generated code.

  public int toInt(double number) {
    try {
      return DoubleMath.roundToInt(number, RoundingMode.HALF_UP);
    } catch (ArithmeticException e) {
      throw overflow(number);
    }
  }

  public long toLong(double number) {
    try {
      return DoubleMath.roundToLong(number, RoundingMode.HALF_UP);
    } catch (ArithmeticException e) {
      throw overflow(number);
    }
  }

  public float toFloat(double number) {
    if (Double.isFinite(number) && Float.isInfinite((float) number)) {
      throw overflow(number);
    }
    return (float) number;
  }

  /** Goes by the shortest text that reads back as the number, which Java's own is only from 19. */
  public Decimal toDecimal(double number) {
    if (!Double.isFinite(number)) {
      throw overflow(number);
    }
    String text =
        value().dataType() instanceof FloatType
            ? NumberOutput.toString((float) number, true)
            : NumberOutput.toString(number, true);
    DecimalType type = (DecimalType) to;
    BigDecimal rounded = new BigDecimal(text).setScale(type.scale(), RoundingMode.HALF_UP);
    if (rounded.precision() > type.precision()) {
      throw overflow(number);
    }
    return Decimal.apply(rounded, type.precision(), type.scale());
  }

  private ArithmeticException overflow(double number) {
    return QueryExecutionErrors.castingCauseOverflowError(number, DataTypes.DoubleType, to);
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    if (!(value().eval(input) instanceof Number boxed)) {
      return null;
    }
    double number = boxed.doubleValue();
    if (to instanceof IntegerType) {
      return toInt(number);
    }
    if (to instanceof LongType) {
      return toLong(number);
    }
    return to instanceof FloatType ? (Object) toFloat(number) : toDecimal(number);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    String type = CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_CAMEL, CodeGenerator.javaType(to));
    return callWithValue("to" + type, context, result);
  }

  @Override
  protected List<Object> fields() {
    return List.of(value(), to);
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new FloatingPointCast(children.head(), to);
  }

  @Override
  public DataType dataType() {
    return to;
  }

  @Override
  public String toString() {
    return "rounding_cast(" + value() + " as " + to.simpleString() + ")";
  }
}
