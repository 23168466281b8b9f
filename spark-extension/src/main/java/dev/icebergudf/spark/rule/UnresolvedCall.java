package dev.icebergudf.spark.rule;

import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.spark.body.QueryExpansion;
import dev.icebergudf.spark.body.ResolvedCall;
import dev.icebergudf.spark.body.WrittenArgument;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.expression.UnresolvedExpression;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;
import scala.collection.immutable.Seq;

/**
 * A call of a catalog function that waits for its arguments' types. A call of a table function
 * waits as the condition of a filter over one row, where Spark resolves outer references for it.
 */
final class UnresolvedCall extends UnresolvedExpression {
  private static final Seq<Enumeration.Value> PATTERNS =
      Scala.seq(List.of(TreePattern.UNRESOLVED_FUNCTION()));

  private final transient CatalogFunction function;
  private final FunctionType type;
  private final transient List<WrittenArgument> written;
  private final Seq<Expression> arguments;

  private UnresolvedCall(
      CatalogFunction function,
      FunctionType type,
      List<WrittenArgument> written,
      Seq<Expression> arguments) {
    this.function = function;
    this.type = type;
    this.written = written;
    this.arguments = arguments;
  }

  static UnresolvedCall of(
      CatalogFunction function, FunctionType type, List<Expression> arguments) {
    return new UnresolvedCall(
        function,
        type,
        arguments.stream().map(WrittenArgument::of).toList(),
        Scala.seq(arguments.stream().map(WrittenArgument::valueOf).toList()));
  }

  FunctionType type() {
    return type;
  }

  /** Picks the overload, and casts the arguments for it. They must all be resolved. */
  ResolvedCall bind(QueryExpansion expansion) {
    return ResolvedCall.pick(function, type, written, Scala.list(arguments), expansion);
  }

  @Override
  protected List<Object> fields() {
    return List.of(function.name(), type, written, arguments);
  }

  @Override
  public Seq<Expression> children() {
    return arguments;
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    return new UnresolvedCall(function, type, written, children);
  }

  @Override
  public Seq<Enumeration.Value> nodePatterns() {
    return PATTERNS;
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
