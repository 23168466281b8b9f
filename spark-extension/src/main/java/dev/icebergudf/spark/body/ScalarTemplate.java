package dev.icebergudf.spark.body;

import dev.icebergudf.spark.expression.AnalyzedScalar;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.expression.ExpressionCopy;
import dev.icebergudf.spark.expression.OuterParameters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A scalar's body with no subquery, from which any number of calls are made. */
record ScalarTemplate(String function, List<ArgumentVariable> variables, Expression body) {
  static ScalarTemplate of(ResolvedCall call, AnalyzedScalar analyzed) {
    List<ArgumentVariable> variables =
        IntStream.range(0, call.arguments().size()).mapToObj(call::variable).toList();
    Map<Attribute, Expression> bindings = new HashMap<>();
    analyzed
        .parameters()
        .forEach((position, column) -> bindings.put(column, variables.get(position)));
    Expression body = OuterParameters.replace(analyzed.expression(), bindings);
    return new ScalarTemplate(call.overload().name(), variables, body);
  }

  /** Two calls of a volatile body must not share its random seeds. */
  boolean isReusable() {
    return body.deterministic();
  }

  BoundScalar call(List<Expression> arguments) {
    return new BoundScalar(function, variables, arguments, ExpressionCopy.of(body));
  }
}
