package dev.icebergudf.spark.expression;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.ConditionalShim;
import dev.icebergudf.spark.shim.LineShim;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/**
 * A scalar's body with the arguments that it binds, each evaluated once at most. Every call has
 * this form during analysis; after it, {@code SubstituteArguments} leaves only the bindings that
 * matter.
 *
 * <p>Spark's own ways to bind a value fall short: a lambda turns off whole-stage code generation,
 * and {@code With} evaluates its value again inside a CASE. To Spark this is a conditional
 * expression, which keeps it from lifting parts of the body away from their arguments.
 */
public final class BoundScalar extends CustomExpression implements ConditionalShim {
  /** Marks the scalar calls in a tree, which lets our rules pass over other queries at once. */
  public static final Enumeration.Value PATTERN = LineShim.callPattern();

  static final Seq<Enumeration.Value> PATTERNS = Scala.seq(List.of(PATTERN));

  private final String function;
  private final List<ArgumentVariable> variables;
  private final Seq<Expression> arguments;
  private final Expression body;
  private transient @Nullable Boolean foldable;
  private transient @Nullable List<Boolean> eager;

  public BoundScalar(
      String function,
      List<ArgumentVariable> variables,
      List<Expression> arguments,
      Expression body) {
    super(Scala.seq(ImmutableList.<Expression>builder().addAll(arguments).add(body).build()));
    this.function = function;
    this.variables = List.copyOf(variables);
    this.arguments = Scala.seq(arguments);
    this.body = body;
  }

  public String function() {
    return function;
  }

  public List<ArgumentVariable> variables() {
    return variables;
  }

  public List<Expression> arguments() {
    return Scala.list(arguments);
  }

  public Expression body() {
    return body;
  }

  public BoundScalar with(List<Expression> otherArguments, Expression otherBody) {
    return new BoundScalar(function, variables, otherArguments, otherBody);
  }

  /** Replaces variables, except where an inner call of the same overload binds them anew. */
  public static Expression substitute(
      Expression expression, Map<ArgumentVariable, Expression> values) {
    if (expression instanceof ArgumentVariable variable) {
      return values.getOrDefault(variable, variable);
    }
    if (expression instanceof BoundScalar call) {
      Map<ArgumentVariable, Expression> visible = new HashMap<>(values);
      call.variables.forEach(visible::remove);
      return call.with(
          call.arguments().stream().map(argument -> substitute(argument, values)).toList(),
          substitute(call.body, visible));
    }
    return values.isEmpty()
        ? expression
        : expression.mapChildren(child -> substitute(child, values));
  }

  @Override
  public boolean foldable() {
    if (foldable == null) {
      foldable =
          arguments.forall(Expression::foldable)
              && substitute(body, Maps.toMap(variables, each -> new Literal(null, each.dataType())))
                  .foldable();
    }
    return foldable;
  }

  @Override
  public @Nullable Object eval(@Nullable InternalRow input) {
    return body.eval(new BoundRow(input, this));
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return isInterpreted(body)
        ? new Interpreted(this).doGenCode(context, result)
        : new BindingCode(context).of(this);
  }

  /** Whether Spark interprets a part, which could not read an argument from generated code. */
  public static boolean isInterpreted(Expression body) {
    return body.exists(node -> node instanceof CodegenFallback && node.children().nonEmpty());
  }

  /** The variables whose arguments are evaluated only where the body needs them. */
  public Set<ArgumentVariable> lazyVariables() {
    return IntStream.range(0, variables.size())
        .filter(i -> !isEager(i))
        .mapToObj(variables::get)
        .collect(toSet());
  }

  /**
   * Whether an argument is evaluated before the body, and not where the body first needs it. A
   * volatile one is, and one that the body always needs, and one whose code would be too long to
   * repeat at each use.
   */
  boolean isEager(int position) {
    if (eager == null) {
      eager =
          IntStream.range(0, variables.size())
              .mapToObj(
                  i ->
                      !arguments.apply(i).deterministic()
                          || Branches.alwaysEvaluates(body, variables.get(i))
                          || BindingCode.isTooLongToRepeat(arguments.apply(i), uses(i)))
              .toList();
    }
    return eager.get(position);
  }

  /** The number of places where the body names an argument. */
  int uses(int position) {
    return Trees.count(body, variables.get(position)::equals);
  }

  @Override
  public Seq<Expression> alwaysEvaluatedInputs() {
    return Scala.seq(
        IntStream.range(0, variables.size())
            .filter(this::isEager)
            .mapToObj(arguments::apply)
            .toList());
  }

  @Override
  public ConditionalExpression withInputs(List<Expression> inputs) {
    Iterator<Expression> next = inputs.iterator();
    List<Expression> replaced =
        IntStream.range(0, variables.size())
            .mapToObj(i -> isEager(i) ? next.next() : arguments.apply(i))
            .toList();
    return with(replaced, body);
  }

  @Override
  protected List<Object> fields() {
    return List.of(function, variables, children());
  }

  @Override
  protected Expression withChildren(Seq<Expression> replaced) {
    List<Expression> values = Scala.<Expression>list(replaced).subList(0, variables.size());
    return with(values, replaced.last());
  }

  @Override
  public Seq<Enumeration.Value> nodePatterns() {
    return PATTERNS;
  }

  @Override
  public boolean nullable() {
    return body.nullable();
  }

  @Override
  public DataType dataType() {
    return body.dataType();
  }

  @Override
  public String sql() {
    return callText(function, arguments);
  }

  @Override
  public String toString() {
    return IntStream.range(0, variables.size())
        .mapToObj(i -> variables.get(i) + " := " + arguments.apply(i))
        .collect(joining(", ", function + "(", ") { " + body + " }"));
  }

  /** Generates code that interprets a call as a whole. */
  private static final class Interpreted extends CustomUnary implements CodegenFallback {
    Interpreted(Expression call) {
      super(call);
    }

    @Override
    public @Nullable Object eval(@Nullable InternalRow input) {
      return value().eval(input);
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
      return CodegenFallback.super.doGenCode(context, result);
    }

    @Override
    protected List<Object> fields() {
      return List.of(value());
    }

    @Override
    protected Expression withChildren(Seq<Expression> children) {
      return new Interpreted(children.head());
    }
  }
}
