package dev.icebergudf.spark.expression;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.ExpressionShim;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** What Scala generates for a case class, and Catalyst needs of every expression. */
public abstract class CustomExpression extends ExpressionShim implements Serializable {
  /** The values that equality goes by, children included. */
  protected abstract List<Object> fields();

  @Override
  public final int productArity() {
    return fields().size();
  }

  @Override
  public final Object productElement(int position) {
    return fields().get(position);
  }

  @Override
  public final String productPrefix() {
    return getClass().getSimpleName();
  }

  @Override
  public final boolean canEqual(Object other) {
    return getClass().isInstance(other);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof CustomExpression expression
        && canEqual(expression)
        && fields().equals(expression.fields());
  }

  @Override
  public final int hashCode() {
    return super.hashCode();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  /** Only for expressions that analysis replaces. */
  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    throw new IllegalStateException("Spark cannot evaluate " + sql() + " in this place");
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    throw new IllegalStateException("Spark cannot evaluate " + sql() + " in this place");
  }

  /** A call as the user would write it, from which Spark names a column that has no alias. */
  protected static String callText(String function, Seq<Expression> arguments) {
    return Scala.list(arguments).stream()
        .map(Expression::sql)
        .collect(joining(", ", function + "(", ")"));
  }
}
