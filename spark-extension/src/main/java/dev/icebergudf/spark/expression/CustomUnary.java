package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import scala.collection.immutable.Seq;

/** An expression of one value, which is null only for null, and a constant if that value is one. */
abstract class CustomUnary extends CustomExpression {
  private static final long serialVersionUID = 1L;

  private final Expression value;

  CustomUnary(Expression value) {
    this.value = value;
  }

  final Expression value() {
    return value;
  }

  @Override
  public final Seq<Expression> children() {
    return Scala.seq(List.of(value));
  }

  @Override
  public final boolean foldable() {
    return value.foldable();
  }

  @Override
  public final boolean nullable() {
    return value.nullable();
  }

  @Override
  public DataType dataType() {
    return value.dataType();
  }
}
