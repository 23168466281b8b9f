package dev.icebergudf.spark.expression;

import dev.icebergudf.resolve.Overload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/**
 * A call of a scalar whose body holds a subquery. The body is not a child, so the analyzer takes
 * the call for an ordinary function anywhere; {@code SubqueryPlacement} then finds it a place.
 */
public final class SubqueryScalar extends CustomExpression {
  private static final long serialVersionUID = 1L;

  private final transient Overload overload;
  private final transient AnalyzedScalar body;
  private final Seq<Expression> arguments;

  public SubqueryScalar(Overload overload, AnalyzedScalar body, Seq<Expression> arguments) {
    this.overload = overload;
    this.body = body;
    this.arguments = arguments;
  }

  public Overload overload() {
    return overload;
  }

  public Expression body() {
    return body.expression();
  }

  /** The attributes that the body reads, each with its argument. */
  public Map<Attribute, Expression> bindings() {
    Map<Attribute, Expression> bindings = new LinkedHashMap<>();
    body.parameters()
        .forEach((position, column) -> bindings.put(column, arguments.apply(position)));
    return bindings;
  }

  @Override
  protected List<Object> fields() {
    return List.of(overload.toString(), arguments);
  }

  @Override
  public Seq<Expression> children() {
    return arguments;
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new SubqueryScalar(overload, body, children);
  }

  @Override
  public Seq<Enumeration.Value> nodePatterns() {
    return BoundScalar.PATTERNS;
  }

  @Override
  public boolean deterministic() {
    return body().deterministic() && super.deterministic();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public DataType dataType() {
    return body().dataType();
  }

  @Override
  public String sql() {
    return callText(overload.name(), arguments);
  }

  @Override
  public String toString() {
    return overload.name() + arguments.mkString("(", ", ", ")");
  }
}
