package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.UnresolvedExtractValue;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/**
 * An array whose type says that it may hold nulls. In ANSI mode Spark takes an element of an array
 * with no nulls for never null, though its index may be, and then gives 0 or an error for a null
 * index. This can go when {@code GetArrayItemUtil} looks at the index.
 *
 * <pre>
 * array(10, 20)[i]  =&gt;  nullable_elements(array(10, 20))[i]
 * </pre>
 */
public final class NullableElements extends CustomUnary {
  private NullableElements(Expression array) {
    super(array);
  }

  /** Takes any node that was just parsed, since the types of its readers will follow from it. */
  public static Expression wrap(Expression node) {
    boolean isLookup =
        node instanceof UnresolvedExtractValue
            || (node instanceof UnresolvedFunction call
                && call.nameParts().last().equalsIgnoreCase("element_at"));
    if (!isLookup || node.children().size() != 2 || hasKnownIndex(node)) {
      return node;
    }
    Expression array = new NullableElements(node.children().head());
    return node.withNewChildren(Scala.seq(List.of(array, node.children().last())));
  }

  /** A lookup without this, if it has turned out to need none. Any other node stays as it is. */
  public static Expression unwrap(Expression node) {
    return node.mapChildren(
        child ->
            child instanceof NullableElements wrapper
                    && (hasKnownIndex(node) || !(wrapper.dataType() instanceof ArrayType))
                ? wrapper.value()
                : child);
  }

  private static boolean hasKnownIndex(Expression lookup) {
    return lookup.children().last() instanceof Literal index && index.value() != null;
  }

  @Override
  public DataType dataType() {
    return value().dataType() instanceof ArrayType array
        ? new ArrayType(array.elementType(), true)
        : value().dataType();
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    return value().eval(input);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return value().genCode(context);
  }

  @Override
  protected List<Object> fields() {
    return List.of(value());
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new NullableElements(children.head());
  }

  @Override
  public Seq<Enumeration.Value> nodePatterns() {
    return BoundScalar.PATTERNS;
  }

  @Override
  public String sql() {
    return value().sql();
  }

  @Override
  public String toString() {
    return "nullable_elements(" + value() + ")";
  }
}
