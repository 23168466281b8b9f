package dev.icebergudf.spark.expression;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/**
 * A call of a scalar whose body holds a subquery. The body is not a child, so the analyzer takes
 * the call for an ordinary function anywhere; {@code SubqueryPlacement} then finds it a place.
 */
public final class SubqueryScalar extends CustomExpression {
  private final transient Overload overload;

  /** Calls are equal if this and their arguments are. */
  private final String identity;

  private final transient AnalyzedScalar body;
  private final Seq<Expression> arguments;

  public SubqueryScalar(Overload overload, AnalyzedScalar body, List<Expression> arguments) {
    this(overload, overload.toString(), body, Scala.seq(arguments));
  }

  private SubqueryScalar(
      Overload overload, String identity, AnalyzedScalar body, Seq<Expression> arguments) {
    this.overload = overload;
    this.identity = identity;
    this.body = body;
    this.arguments = arguments;
  }

  /** A call that gives its argument back, so that a subquery in it may stand anywhere in a body. */
  public static SubqueryScalar ofArgument(Overload overload, Expression argument) {
    Attribute parameter = Nodes.attribute("argument", argument.dataType());
    return new SubqueryScalar(
        overload,
        "argument of " + overload,
        new AnalyzedScalar(parameter, new TreeMap<>(Map.of(0, parameter))),
        Scala.seq(List.of(argument)));
  }

  /** Whether an expression has a subquery in it, or will have once its calls are inlined. */
  public static boolean holdsSubquery(Expression expression) {
    return expression.exists(
        node -> node instanceof SubqueryExpression || node instanceof SubqueryScalar);
  }

  /** The number of nodes that pass a test, in an expression with its subqueries and its calls. */
  public static int count(Expression node, Predicate<Expression> test) {
    Stream<Expression> parts = Scala.list(node.children()).stream();
    if (node instanceof SubqueryScalar call) {
      parts = Stream.concat(Stream.of(call.body()), call.bindings().values().stream());
    } else if (node instanceof SubqueryExpression subquery) {
      parts = expressionsIn(subquery.plan());
    }
    return (test.test(node) ? 1 : 0) + parts.mapToInt(part -> count(part, test)).sum();
  }

  /** As {@link #count(Expression, Predicate)}, in all the expressions of a plan. */
  public static int count(LogicalPlan plan, Predicate<Expression> test) {
    return expressionsIn(plan).mapToInt(expression -> count(expression, test)).sum();
  }

  private static Stream<Expression> expressionsIn(LogicalPlan plan) {
    return Stream.concat(
        Scala.list(plan.expressions()).stream(),
        Scala.list(plan.children()).stream().flatMap(SubqueryScalar::expressionsIn));
  }

  public SubqueryScalar withBody(Expression expression) {
    return new SubqueryScalar(
        overload, identity, new AnalyzedScalar(expression, body.parameters()), arguments);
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
    return List.of(identity, arguments);
  }

  @Override
  public Seq<Expression> children() {
    return arguments;
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new SubqueryScalar(overload, identity, body, children);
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
