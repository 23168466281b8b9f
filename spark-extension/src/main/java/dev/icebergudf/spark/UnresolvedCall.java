package dev.icebergudf.spark;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Argument;
import dev.icebergudf.resolve.BoundCall;
import dev.icebergudf.resolve.OverloadPicker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.UnresolvedException;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataType;
import scala.Enumeration;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * A call of a catalog function that waits for its arguments' types. A call of a table function
 * waits as the condition of a filter over one row, where Spark resolves outer references for it.
 */
final class UnresolvedCall extends CustomExpression {
  private static final long serialVersionUID = 1L;
  private static final Seq<Enumeration.Value> PATTERNS =
      Trees.seq(List.of(TreePattern.UNRESOLVED_FUNCTION()));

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

  static UnresolvedCall of(CatalogFunction function, FunctionType type, Seq<Expression> arguments) {
    List<Optional<String>> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (Expression argument : Trees.list(arguments)) {
      if (argument instanceof NamedArgumentExpression named) {
        names.add(Optional.of(named.key()));
        values.add(named.value());
      } else {
        names.add(Optional.empty());
        values.add(argument);
      }
    }
    return new UnresolvedCall(function, type, names, Trees.seq(values));
  }

  FunctionType type() {
    return type;
  }

  /** Picks the overload, and casts the arguments for it. They must all be resolved. */
  Call bind() {
    List<Expression> values = Trees.list(arguments);
    List<Argument> described = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      DataType actual = values.get(i).dataType();
      described.add(
          new Argument(argumentNames.get(i), SparkTypes.fromSpark(actual), actual.simpleString()));
    }
    BoundCall bound =
        OverloadPicker.WITH_UUID_AS_STRING.pick(
            function.name(), function.overloads(), type, described);
    return Call.of(function, bound.overload(), bound.inParameterOrder(values));
  }

  @Override
  List<Object> fields() {
    return List.of(function.name(), type, argumentNames, arguments);
  }

  @Override
  public Seq<Expression> children() {
    return arguments;
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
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
    throw Errors.raise(new UnresolvedException("dataType"));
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
