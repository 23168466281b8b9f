package dev.icebergudf.spark.body;

import dev.icebergudf.engine.CastTarget;
import dev.icebergudf.engine.PickedCall;
import dev.icebergudf.metadata.FunctionType;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.type.Casts;
import dev.icebergudf.spark.type.Literals;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FunctionTableSubqueryArgumentExpression;

/**
 * A call whose overload is picked, and which Spark can run.
 *
 * @param arguments in the order and of the types of the overload's parameters
 */
public record ResolvedCall(
    CatalogFunction function, Overload overload, List<Expression> arguments) {

  /**
   * Picks the overload, and casts the arguments for it.
   *
   * @param values the resolved value of each written argument
   * @throws ResolutionException if no overload fits, or Spark cannot run the one that does
   */
  public static ResolvedCall pick(
      CatalogFunction function,
      FunctionType type,
      List<WrittenArgument> written,
      List<Expression> values,
      QueryExpansion expansion) {
    KnownPicks.Pick pick = expansion.picks().pick(function, type, written, values);
    PickedCall picked = pick.call();
    Overload overload = picked.overload();
    List<Expression> arguments = new ArrayList<>();
    for (int index : picked.argumentIndexes()) {
      int position = arguments.size();
      Expression value = written.get(index).exactValue(values.get(index));
      Expression argument = picked.constants().get(position).map(Literals::write).orElse(value);
      arguments.add(castArgument(argument, overload, pick.parameters().get(position)));
    }
    return new ResolvedCall(function, overload, arguments);
  }

  private static Expression castArgument(
      Expression argument, Overload overload, CastTarget parameter) {
    if (argument instanceof FunctionTableSubqueryArgumentExpression) {
      throw overload.unsupported("a table cannot be an argument");
    }
    return Casts.argument(argument, overload, parameter);
  }

  /** What stands for an argument in the body. */
  ArgumentVariable variable(int position) {
    return new ArgumentVariable(
        overload.signature(),
        overload.parameters().get(position).name(),
        arguments.get(position).dataType());
  }
}
