package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;

/** An expression of one value, which is null only for null, and a constant if that value is one. */
public abstract class CustomUnary extends CustomExpression {
  private final Expression value;

  protected CustomUnary(Expression value) {
    super(Scala.seq(List.of(value)));
    this.value = value;
  }

  protected final Expression value() {
    return value;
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

  /** Code that passes the value, unless it is null, to a public method of this class. */
  final ExprCode callWithValue(String method, CodegenContext context, ExprCode result) {
    ExprCode given = value.genCode(context);
    // The copy leaves the operand behind, which generated code evaluates and tasks need not carry.
    Expression copy = withChildren(Scala.seq(List.of(new Literal(null, value.dataType()))));
    String target = context.addReferenceObj(method, copy, getClass().getName()) + "." + method;
    String type = CodeGenerator.javaType(dataType());
    String initial = CodeGenerator.defaultValue(dataType(), false);
    Block declaration = JavaBlocks.of(type + " ? = " + initial + ";", result.value());
    Block call =
        JavaBlocks.of(
            "if (!?) { ? = " + target + "(?); }", given.isNull(), result.value(), given.value());
    return new ExprCode(
        given.code().$plus(declaration).$plus(call), given.isNull(), result.value());
  }
}
