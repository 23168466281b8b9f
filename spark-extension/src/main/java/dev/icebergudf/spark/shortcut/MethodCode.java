package dev.icebergudf.spark.shortcut;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.JavaBlocks;
import dev.icebergudf.spark.expression.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionEquals;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.EmptyBlock$;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprValue;
import org.apache.spark.sql.catalyst.expressions.codegen.GlobalValue;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.catalyst.expressions.codegen.LiteralValue;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.immutable.Seq;

/**
 * Generates the method of one {@link Outlined} expression. Spark cannot split the expressions of a
 * whole stage, because their columns are in local variables. The method copies those to fields,
 * after which Spark splits the expression as it does outside a stage.
 *
 * <pre>
 * void outlined(long a, long b) { field_a = a; field_b = b; ... }
 * </pre>
 */
final class MethodCode {
  /** Spark splits only code that reads a row. It passes this one on, and nothing reads it. */
  private static final String ROW = "unusedRow";

  /** The JVM allows a method 255 words of parameters. The caller stores any further inputs. */
  private static final int MAX_PARAMETERS = 100;

  private final CodegenContext context;
  private final Map<Expression, Slot> inputs = new HashMap<>();
  private final List<String> parameters = new ArrayList<>();
  private final List<JavaCode> arguments = new ArrayList<>();
  private Block beforeCall = EmptyBlock$.MODULE$;
  private Block prologue = EmptyBlock$.MODULE$;

  MethodCode(CodegenContext context) {
    this.context = context;
  }

  /** Adds the method to the generated class, and returns its call. */
  ExprCode of(Expression value) {
    Expression closed =
        Trees.replace(
            value, this::isComputedByStage, input -> inputs.computeIfAbsent(input, this::pass));
    Slot output = Slot.of(value, context);
    String name = context.freshName("outlined");
    String method =
        "private void %s(%s) {\nInternalRow %s = null;\n%s\n}"
            .formatted(
                name,
                String.join(", ", parameters),
                ROW,
                prologue.$plus(output.assign(outsideStage(closed))));
    String call =
        context.addNewFunction(name, method, false)
            + arguments.stream().map(any -> "?").collect(joining(", ", "(", ");"));
    ExprCode read = output.genCode(context);
    return new ExprCode(
        beforeCall.$plus(JavaBlocks.of(call, arguments.toArray(JavaCode[]::new))),
        read.isNull(),
        read.value());
  }

  /** A column, or a common subexpression that the stage has computed in advance. */
  private boolean isComputedByStage(Expression node) {
    return node instanceof BoundReference
        || context.subExprEliminationExprs().contains(new ExpressionEquals(node));
  }

  private Slot pass(Expression input) {
    ExprCode source = input.genCode(context);
    if (isInReach(source.isNull()) && isInReach(source.value())) {
      beforeCall = beforeCall.$plus(source.code());
      return Slot.over(input, source);
    }
    Slot slot = Slot.of(input, context);
    if (parameters.size() >= MAX_PARAMETERS) {
      beforeCall = beforeCall.$plus(slot.assign(source));
      return slot;
    }
    beforeCall = beforeCall.$plus(source.code());
    ExprValue isNull = parameter(source.isNull(), DataTypes.BooleanType);
    ExprValue value = parameter(source.value(), input.dataType());
    prologue = prologue.$plus(slot.assign(new ExprCode(EmptyBlock$.MODULE$, isNull, value)));
    return slot;
  }

  private static boolean isInReach(ExprValue value) {
    return value instanceof GlobalValue || value instanceof LiteralValue;
  }

  private ExprValue parameter(ExprValue argument, DataType type) {
    String name = context.freshName("input");
    parameters.add(CodeGenerator.javaType(type) + " " + name);
    arguments.add(argument);
    return JavaCode.variable(name, type);
  }

  private ExprCode outsideStage(Expression closed) {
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
}
