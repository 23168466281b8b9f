package dev.icebergudf.spark.shortcut;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.CustomUnary;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * An expression whose code is kept out of its stage's method, since the JVM compiles no method of
 * over 8,000 bytes.
 */
final class Outlined extends CustomUnary {
  Outlined(Expression value) {
    super(value);
  }

  /** The arguments of a call that its method's caller computes. */
  List<Expression> arguments() {
    return value() instanceof BoundScalar call && call.deterministic()
        ? Scala.list(call.alwaysEvaluatedInputs())
        : List.of();
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    return value().eval(input);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return MethodCode.isNeeded(context)
        ? new MethodCode(value(), arguments(), context).call(result)
        : value().genCode(context);
  }

  @Override
  protected List<Object> fields() {
    return List.of(value());
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new Outlined(children.head());
  }

  @Override
  public String sql() {
    return value().sql();
  }

  @Override
  public String toString() {
    return "outlined(" + value() + ")";
  }
}
