package dev.icebergudf.spark.shortcut;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.CustomUnary;
import dev.icebergudf.spark.expression.JavaBlocks;
import dev.icebergudf.spark.expression.Slot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionEquals;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.EmptyBlock$;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * An expression whose code is kept out of its stage's method. The JVM compiles no method of over
 * 8,000 bytes, and Spark cannot split the expressions of a whole stage, because their columns are
 * in local variables. This copies the columns to fields, after which Spark splits the expression as
 * it does outside a stage.
 *
 * <pre>
 * field_a = a; field_b = b; outlined();
 * </pre>
 */
final class Outlined extends CustomUnary {
  /** Spark splits only code that reads a row. It passes this one on, and nothing reads it. */
  private static final String ROW = "unusedRow";

  Outlined(Expression value) {
    super(value);
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    return value().eval(input);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    if (context.currentVars() == null) {
      return value().genCode(context);
    }
    Map<Expression, Slot> inputs = new LinkedHashMap<>();
    Expression closed =
        Trees.replace(
            value(),
            node -> isComputedByStage(node, context),
            node -> inputs.computeIfAbsent(node, input -> Slot.of(input, context)));
    Block call = EmptyBlock$.MODULE$;
    for (Map.Entry<Expression, Slot> input : inputs.entrySet()) {
      call = call.$plus(input.getValue().assign(input.getKey().genCode(context)));
    }
    Slot output = Slot.of(this, context);
    String name = context.freshName("outlined");
    String method =
        "private void %s(InternalRow %s) {\n%s\n}"
            .formatted(name, ROW, output.assign(outsideStage(closed, context)));
    call = call.$plus(JavaBlocks.of(context.addNewFunction(name, method, false) + "(null);"));
    ExprCode read = output.genCode(context);
    return new ExprCode(call, read.isNull(), read.value());
  }

  /** A column, or a common subexpression that the stage has computed in advance. */
  private static boolean isComputedByStage(Expression node, CodegenContext context) {
    return node instanceof BoundReference
        || context.subExprEliminationExprs().contains(new ExpressionEquals(node));
  }

  private static ExprCode outsideStage(Expression closed, CodegenContext context) {
    Seq<ExprCode> columns = context.currentVars().toList();
    String row = context.INPUT_ROW();
    context.currentVars_$eq(null);
    context.INPUT_ROW_$eq(ROW);
    try {
      return closed.genCode(context);
    } finally {
      context.currentVars_$eq(columns);
      context.INPUT_ROW_$eq(row);
    }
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
