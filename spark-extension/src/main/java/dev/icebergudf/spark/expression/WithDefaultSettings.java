package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Evaluates one of Spark's functions under Spark's default settings. Some functions read a setting
 * each time that they are copied or run, when the settings in force are the caller's. This can go
 * when they all keep the settings that they were analyzed under, as they keep the ANSI mode.
 */
public final class WithDefaultSettings extends CustomExpression implements CodegenFallback {
  /** The function, over references to the positions of its arguments. */
  private final Expression function;

  private final DataType type;
  private final Seq<Expression> arguments;

  private transient @Nullable SQLConf settings;
  private transient @Nullable Expression runnable;

  private WithDefaultSettings(Expression function, DataType type, Seq<Expression> arguments) {
    this.function = function;
    this.type = type;
    this.arguments = arguments;
  }

  /** Takes a call whose type was found under the default settings. */
  public static Expression of(Expression call) {
    List<Expression> arguments = Scala.list(call.children());
    List<Expression> references = new ArrayList<>();
    for (Expression argument : arguments) {
      boolean stays = argument.foldable() || call instanceof HigherOrderFunction;
      references.add(
          stays ? argument : new BoundReference(references.size(), argument.dataType(), true));
    }
    return new WithDefaultSettings(
        call.withNewChildren(Scala.seq(references)), call.dataType(), Scala.seq(arguments));
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    if (settings == null) {
      settings = new SQLConf();
    }
    InternalRow row = function instanceof HigherOrderFunction ? input : evaluateArguments(input);
    return SQLConf.withExistingConf(settings, () -> runnable().eval(row));
  }

  /** Arguments may be the caller's, so they are evaluated under the caller's settings. */
  private InternalRow evaluateArguments(@Nullable InternalRow input) {
    return new GenericInternalRow(
        Scala.list(arguments).stream().map(argument -> argument.eval(input)).toArray());
  }

  private Expression runnable() {
    if (runnable == null) {
      // A lambda reads the row, so it must be the one whose columns Spark has bound.
      runnable =
          function instanceof HigherOrderFunction
              ? function.withNewChildrenInternal(arguments.toVector())
              : replaced(ExpressionCopy.of(function));
    }
    return runnable;
  }

  private static Expression replaced(Expression node) {
    return node instanceof RuntimeReplaceable alias
        ? replaced(alias.replacement())
        : node.mapChildren(WithDefaultSettings::replaced);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return CodegenFallback.super.doGenCode(context, result);
  }

  @Override
  protected List<Object> fields() {
    // In a list, the function is not taken for a child.
    return List.of(List.of(function), arguments);
  }

  @Override
  public Seq<Expression> children() {
    return arguments;
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new WithDefaultSettings(function, type, children);
  }

  @Override
  public boolean foldable() {
    return function.foldable();
  }

  @Override
  public DataType dataType() {
    return type;
  }

  @Override
  public String sql() {
    return callText(function.prettyName(), arguments);
  }

  @Override
  public String toString() {
    return function.prettyName() + arguments.mkString("(", ", ", ")");
  }
}
