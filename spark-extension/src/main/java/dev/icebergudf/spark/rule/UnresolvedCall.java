package dev.icebergudf.spark.rule;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Argument;
import dev.icebergudf.resolve.BoundCall;
import dev.icebergudf.resolve.OverloadPicker;
import dev.icebergudf.spark.body.ResolvedCall;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.expression.CustomExpression;
import dev.icebergudf.spark.type.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.UnresolvedException;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataType;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/**
 * A call of a catalog function that waits for its arguments' types. A call of a table function
 * waits as the condition of a filter over one row, where Spark resolves outer references for it.
 */
final class UnresolvedCall extends CustomExpression {
  private static final long serialVersionUID = 1L;
  private static final Seq<Enumeration.Value> PATTERNS =
      Scala.seq(List.of(TreePattern.UNRESOLVED_FUNCTION()));

  private final transient CatalogFunction function;
  private final FunctionType type;
  private final transient List<Optional<String>> argumentNames;
  private final Seq<Expression> arguments;

  private UnresolvedCall(
      CatalogFunction function,
      FunctionType type,
      List<Optional<String>> argumentNames,
      Seq<Expression> arguments) {
    this.function = function;
    this.type = type;
    this.argumentNames = argumentNames;
    this.arguments = arguments;
  }

  static UnresolvedCall of(
      CatalogFunction function, FunctionType type, List<Expression> arguments) {
    List<Optional<String>> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (Expression argument : arguments) {
      if (argument instanceof NamedArgumentExpression named) {
        names.add(Optional.of(named.key()));
        values.add(named.value());
      } else {
        names.add(Optional.empty());
        values.add(argument);
      }
    }
    return new UnresolvedCall(function, type, names, Scala.seq(values));
  }

  FunctionType type() {
    return type;
  }

  /** Picks the overload, and casts the arguments for it. They must all be resolved. */
  ResolvedCall bind() {
    List<Expression> values = Scala.list(arguments);
    List<Argument> described = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      DataType actual = values.get(i).dataType();
      described.add(
          new Argument(argumentNames.get(i), SparkTypes.fromSpark(actual), actual.simpleString()));
    }
    BoundCall bound =
        OverloadPicker.WITH_UUID_AS_STRING.pick(
            function.name(), function.overloads(), type, described);
    return ResolvedCall.of(function, bound.overload(), bound.inParameterOrder(values));
  }

  @Override
  protected List<Object> fields() {
    return List.of(function.name(), type, argumentNames, arguments);
  }

  @Override
  public Seq<Expression> children() {
    return arguments;
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new UnresolvedCall(function, type, argumentNames, children);
  }

  @Override
  public Seq<Enumeration.Value> nodePatterns() {
    return PATTERNS;
  }

  @Override
  public boolean resolved() {
    return false;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public DataType dataType() {
    throw SparkErrors.raise(new UnresolvedException("dataType"));
  }

  @Override
  public String sql() {
    return callText(function.name(), arguments);
  }

  @Override
  public String toString() {
    return "'" + function.name() + arguments.mkString("(", ", ", ")");
  }
}
