package dev.icebergudf.spark.body;

import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.SparkAvailability;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.type.Casts;
import dev.icebergudf.spark.type.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FunctionTableSubqueryArgumentExpression;
import org.apache.spark.sql.types.DataType;

/**
 * A call whose overload is picked, and which Spark can run.
 *
 * @param arguments in the order and of the types of the overload's parameters
 */
public record ResolvedCall(
    CatalogFunction function, Overload overload, List<Expression> arguments) {
  /**
   * Casts the arguments.
   *
   * @throws ResolutionException if Spark cannot run the overload, or may not
   */
  public static ResolvedCall of(
      CatalogFunction function, Overload overload, List<Expression> arguments) {
    SparkAvailability.INSTANCE.check(overload);
    List<Expression> cast = new ArrayList<>();
    for (Parameter parameter : overload.parameters()) {
      Expression argument = arguments.get(cast.size());
      if (argument instanceof FunctionTableSubqueryArgumentExpression) {
        throw overload.unsupported("a table cannot be an argument");
      }
      cast.add(
          Casts.cast(argument, SparkTypes.toSpark(parameter.type()))
              .orElseThrow(
                  () ->
                      overload.unsupported(
                          "Spark cannot cast %s for parameter %s"
                              .formatted(argument.dataType().simpleString(), parameter.name()))));
    }
    return new ResolvedCall(function, overload, cast);
  }

  DataType returnType() {
    return SparkTypes.toSpark(overload.definition().returnType());
  }

  /** Casts the body's value, or one of its columns, to the type declared for it. */
  Expression castResult(Expression value, DataType declared) {
    return Casts.cast(value, declared)
        .orElseThrow(
            () ->
                overload.invalidBody(
                    "its body gives %s, which cannot be cast to %s"
                        .formatted(value.dataType().simpleString(), declared.simpleString())));
  }

  /** What stands for an argument in the body. */
  ArgumentVariable variable(int position) {
    return new ArgumentVariable(
        overload.signature(),
        overload.parameters().get(position).name(),
        arguments.get(position).dataType());
  }
}
