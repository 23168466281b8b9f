package dev.icebergudf.spark.body;

import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.spark.catalog.CatalogFunction;
import dev.icebergudf.spark.catalog.SparkAvailability;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.type.Casts;
import dev.icebergudf.spark.type.SparkTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FunctionTableSubqueryArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.trees.TreePattern;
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

  /** The arguments that pass a test, by position, and computed now where that is safe. */
  Map<Integer, Expression> constants(Predicate<Expression> isConstant) {
    Map<Integer, Expression> constants = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (isConstant.test(arguments.get(i))) {
        constants.put(i, fold(arguments.get(i)));
      }
    }
    return constants;
  }

  private static Expression fold(Expression constant) {
    if (constant instanceof Literal
        || !constant.foldable()
        || constant.containsPattern(TreePattern.CURRENT_LIKE())
        || constant.exists(LineShim::isSessionVariable)) {
      return constant;
    }
    try {
      return new Literal(constant.eval(null), constant.dataType());
    } catch (Exception e) {
      return constant; // It fails again if, and only if, the query reaches it.
    }
  }
}
