package dev.icebergudf.spark;

import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.resolve.Overload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionId;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.types.DataType;

/** A scalar's body with no subquery, from which any number of calls are made. */
final class ScalarTemplate {
  private static final int MAX_NODES = 100_000;

  private final String function;
  private final List<ArgumentVariable> variables = new ArrayList<>();
  private final Expression body;
  private final boolean hasIds;
  private int nodes;

  ScalarTemplate(Call call, ScalarBody analyzed) {
    Overload overload = call.overload();
    function = overload.name();
    for (Parameter parameter : overload.parameters()) {
      DataType type = call.arguments().get(variables.size()).dataType();
      variables.add(new ArgumentVariable(overload.signature(), parameter.name(), type));
    }
    Map<ExprId, Expression> byId = new HashMap<>();
    analyzed
        .parameters()
        .forEach((position, column) -> byId.put(column.exprId(), variables.get(position)));
    body =
        Trees.transformUp(
            analyzed.expression(),
            node -> {
              if (++nodes > MAX_NODES) {
                throw overload.unsupported(
                    "written out, its body has more than " + MAX_NODES + " nodes");
              }
              return node instanceof Attribute column
                  ? byId.getOrDefault(column.exprId(), node)
                  : node;
            });
    hasIds = body.exists(node -> node instanceof LambdaFunction || node instanceof With);
  }

  int size() {
    return nodes;
  }

  /** Two calls of a volatile body must not share its random seeds. */
  boolean isReusable() {
    return body.deterministic();
  }

  ScalarCall call(List<Expression> arguments) {
    return new ScalarCall(function, variables, arguments, hasIds ? withFreshIds(body) : body);
  }

  /** A lambda variable holds its value, and Spark merges common expressions that share an ID. */
  private static Expression withFreshIds(Expression body) {
    Map<ExprId, Expression> lambdaVariables = new HashMap<>();
    Map<CommonExpressionId, CommonExpressionId> commonIds = new HashMap<>();
    UnaryOperator<CommonExpressionId> fresh =
        id ->
            commonIds.computeIfAbsent(
                id, old -> new CommonExpressionId(CommonExpressionId.newId(), false));
    return Trees.transformUp(
        body,
        node -> {
          if (node instanceof NamedLambdaVariable variable) {
            return lambdaVariables.computeIfAbsent(
                variable.exprId(), id -> (Expression) variable.newInstance());
          }
          if (node instanceof CommonExpressionRef reference) {
            return new CommonExpressionRef(
                fresh.apply(reference.id()), reference.dataType(), reference.nullable());
          }
          return node instanceof CommonExpressionDef definition
              ? new CommonExpressionDef(definition.child(), fresh.apply(definition.id()))
              : node;
        });
  }
}
