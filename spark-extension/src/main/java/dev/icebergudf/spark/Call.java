package dev.icebergudf.spark;

import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.FunctionTableSubqueryArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.VariableReference;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataType;

/**
 * A call that may go ahead.
 *
 * @param arguments in the order and of the types of the overload's parameters
 */
record Call(CatalogFunction function, Overload overload, List<Expression> arguments) {
  /**
   * Casts the arguments.
   *
   * @throws ResolutionException if Spark cannot run the overload, or may not
   */
  static Call of(CatalogFunction function, Overload overload, List<Expression> arguments) {
    overload.checkInlinable();
    SparkTypes.checkSupported(overload);
    List<Expression> cast = new ArrayList<>();
    for (Parameter parameter : overload.parameters()) {
      Expression argument = arguments.get(cast.size());
      if (argument instanceof FunctionTableSubqueryArgumentExpression) {
        throw overload.unsupported("a table cannot be an argument");
      }
      cast.add(
          SparkTypes.cast(argument, SparkTypes.toSpark(parameter.type(), overload))
              .orElseThrow(
                  () ->
                      overload.unsupported(
                          "Spark cannot cast %s for parameter %s"
                              .formatted(argument.dataType().simpleString(), parameter.name()))));
    }
    return new Call(function, overload, cast);
  }

  DataType returnType() {
    return SparkTypes.toSpark(overload.definition().returnType(), overload);
  }

  /** Casts the body's value, or one of its columns, to the type declared for it. */
  Expression castResult(Expression value, DataType declared) {
    return SparkTypes.cast(value, declared)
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
        || Trees.contains(constant, VariableReference.class)) {
      return constant;
    }
    try {
      return new Literal(constant.eval(null), constant.dataType());
    } catch (Exception e) {
      return constant; // It fails again if, and only if, the query reaches it.
    }
  }
}
