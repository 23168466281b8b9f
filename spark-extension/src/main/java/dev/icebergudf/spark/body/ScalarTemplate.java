package dev.icebergudf.spark.body;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.AnalyzedScalar;
import dev.icebergudf.spark.expression.ArgumentVariable;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.shim.LineShim;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;

/** A scalar's body with no subquery, from which any number of calls are made. */
final class ScalarTemplate {

  private final String function;
  private final List<ArgumentVariable> variables;
  private final Expression body;
  private final boolean hasIds;
  private final int size;

  ScalarTemplate(ResolvedCall call, AnalyzedScalar analyzed) {
    Overload overload = call.overload();
    function = overload.name();
    variables = IntStream.range(0, call.arguments().size()).mapToObj(call::variable).toList();
    Map<ExprId, Expression> byId = new HashMap<>();
    analyzed
        .parameters()
        .forEach((position, column) -> byId.put(column.exprId(), variables.get(position)));
    body =
        Trees.transformUp(
            analyzed.expression(),
            node ->
                node instanceof Attribute column ? byId.getOrDefault(column.exprId(), node) : node);
    size = Trees.size(body);
    hasIds =
        body.exists(
            node -> node instanceof LambdaFunction || LineShim.definesCommonExpressions(node));
  }

  int size() {
    return size;
  }

  /** Two calls of a volatile body must not share its random seeds. */
  boolean isReusable() {
    return body.deterministic();
  }

  BoundScalar call(List<Expression> arguments) {
    return new BoundScalar(function, variables, arguments, hasIds ? withFreshIds(body) : body);
  }

  /** A lambda variable holds its value, and Spark merges common expressions that share an ID. */
  private static Expression withFreshIds(Expression body) {
    Map<ExprId, Expression> lambdaVariables = new HashMap<>();
    UnaryOperator<Expression> renumber = LineShim.renumberingCommonExpressions();
    return Trees.transformUp(
        body,
        node ->
            node instanceof NamedLambdaVariable variable
                ? lambdaVariables.computeIfAbsent(
                    variable.exprId(), id -> (Expression) variable.newInstance())
                : renumber.apply(node));
  }
}
