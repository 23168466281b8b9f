package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Stands for an argument inside the body of a {@link BoundScalar}. */
public final class ArgumentVariable extends CustomExpression {
  private final String overload;
  private final String parameter;
  private final DataType type;

  /**
   * No fresh ID is needed, so equal calls stay equal, as GROUP BY requires. A variable cannot be
   * captured, since only a recursive function could use it inside another call that binds it.
   */
  public ArgumentVariable(String overload, String parameter, DataType type) {
    this.overload = overload;
    this.parameter = parameter;
    this.type = type;
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    for (InternalRow row = input; row instanceof BoundRow bound; row = bound.input()) {
      int position = bound.positionOf(this);
      if (position >= 0) {
        return bound.argument(position);
      }
    }
    return super.eval(input);
  }

  @Override
  protected List<Object> fields() {
    return List.of(overload, parameter);
  }

  @Override
  public Seq<Expression> children() {
    return Scala.emptySeq();
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new ArgumentVariable(overload, parameter, type);
  }

  @Override
  public DataType dataType() {
    return type;
  }

  @Override
  public String sql() {
    return parameter + " of " + overload;
  }

  @Override
  public String toString() {
    return "$" + parameter;
  }
}
