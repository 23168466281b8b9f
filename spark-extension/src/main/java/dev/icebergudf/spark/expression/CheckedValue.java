package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.SqlStates;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.Block;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * A value that must meet a condition, unless it is null. Unlike an IF around {@code raise_error},
 * it evaluates the value once, and is a constant if the value is one.
 */
public final class CheckedValue extends CustomUnary {
  /** A condition, and the error for a value that fails it. It is public for generated code. */
  public sealed interface Check extends Serializable {
    boolean accepts(Object value);

    String message();

    default void verify(Object value) {
      if (!accepts(value)) {
        throw SparkErrors.refusal(message(), SqlStates.INVALID_VALUE, CurrentOrigin.get());
      }
    }
  }

  private record Matches(Pattern pattern, String message) implements Check {
    @Override
    public boolean accepts(Object text) {
      return pattern.matcher(text.toString()).matches();
    }
  }

  private record HasLength(int length, String message) implements Check {
    @Override
    public boolean accepts(Object bytes) {
      return ((byte[]) bytes).length == length;
    }
  }

  private final Check check;

  private CheckedValue(Expression value, Check check) {
    super(value);
    this.check = check;
  }

  /** Text that must match a regular expression. */
  public static Expression matching(Expression text, String pattern, String message) {
    return new CheckedValue(text, new Matches(Pattern.compile(pattern), message));
  }

  /** A binary value that must have a number of bytes. */
  public static Expression ofLength(Expression bytes, int length, String message) {
    return new CheckedValue(bytes, new HasLength(length, message));
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    Object result = value().eval(input);
    if (result != null) {
      check.verify(result);
    }
    return result;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    ExprCode given = value().genCode(context);
    String reference = context.addReferenceObj("check", check, Check.class.getName());
    Block verify =
        JavaBlocks.of("if (!?) { " + reference + ".verify(?); }", given.isNull(), given.value());
    return new ExprCode(given.code().$plus(verify), given.isNull(), given.value());
  }

  /** The message names the declared type, which decides the condition. */
  @Override
  protected List<Object> fields() {
    return List.of(value(), check.message());
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new CheckedValue(children.head(), check);
  }

  @Override
  public String sql() {
    return value().sql();
  }

  @Override
  public String toString() {
    return "checked(" + value() + ")";
  }
}
