package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.EmptyBlock$;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.catalyst.expressions.objects.LambdaVariable;
import org.apache.spark.sql.types.DataType;
import scala.collection.immutable.Seq;

/**
 * A value in a field of the generated class, which stays in reach when Spark splits a long method.
 * It stands in an expression only while that expression's code is generated.
 */
public final class Slot extends CustomExpression {
  private final DataType type;
  private final boolean nullable;
  private final transient ExprCode field;
  private final long length;
  private final transient Supplier<Block> fill;

  private Slot(Expression value, ExprCode field, long length, Supplier<Block> fill) {
    super(Scala.emptySeq());
    this.type = value.dataType();
    this.nullable = value.nullable();
    this.field = field;
    this.length = length;
    this.fill = fill;
  }

  /** A new field for a value. The code of {@link #assign} must run before the slot is read. */
  public static Slot of(Expression value, CodegenContext context) {
    return over(value, newField(value.dataType(), context));
  }

  /** Reads the variables in which other code leaves a value. */
  public static Slot over(Expression value, ExprCode field) {
    return new Slot(value, field, 1, () -> EmptyBlock$.MODULE$);
  }

  static ExprCode newField(DataType type, CodegenContext context) {
    return LambdaVariable.prepareLambdaVariable(
        context, new LambdaVariable(context.freshName("bound"), type, true, 0));
  }

  /** The same field, with the code of so many nodes before each read. */
  Slot filledBy(Supplier<Block> code, long nodes) {
    return new Slot(this, field, nodes, code);
  }

  /** The number of nodes that code is generated for at each read. */
  long length() {
    return length;
  }

  /** Its two variables, as the parameters of a method. */
  public String declaration() {
    return "boolean %s, %s %s"
        .formatted(field.isNull(), CodeGenerator.javaType(type), field.value());
  }

  /** Runs the code of a value, and stores its result. */
  public Block assign(ExprCode source) {
    return JavaBlocks.assign(field, source);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return new ExprCode(
        fill.get(), nullable ? field.isNull() : FalseLiteral$.MODULE$, field.value());
  }

  @Override
  protected List<Object> fields() {
    return List.of(field.value().code(), type, nullable);
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return this;
  }

  @Override
  public boolean nullable() {
    return nullable;
  }

  @Override
  public DataType dataType() {
    return type;
  }
}
