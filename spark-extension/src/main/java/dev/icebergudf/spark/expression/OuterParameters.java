package dev.icebergudf.spark.expression;

import com.google.common.collect.Maps;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Replaces the parameters that a body's query reads as outer references. */
public final class OuterParameters {
  private OuterParameters() {}

  /** In an operator and those below it. Spark's outer references reach no deeper subquery. */
  public static LogicalPlan replace(LogicalPlan plan, Map<ExprId, Expression> values) {
    LogicalPlan operator = plan.mapChildren(child -> replace(child, values));
    return operator.mapExpressions(
        expression -> {
          Expression replaced =
              Trees.transformUp(
                  expression,
                  node ->
                      node instanceof OuterReference outer
                          ? values.getOrDefault(outer.exprId(), node)
                          : node);
          return expression instanceof OuterReference outer
                  && Trees.isColumnOf(operator, expression)
              ? Nodes.alias(replaced, outer.name(), outer.exprId())
              : replaced;
        });
  }

  /** In a scalar's body and its subqueries, with arguments over the columns of the call's place. */
  public static Expression replace(Expression body, Map<Attribute, Expression> arguments) {
    Map<ExprId, Expression> direct = new HashMap<>();
    arguments.forEach((parameter, argument) -> direct.put(parameter.exprId(), argument));
    Map<ExprId, Expression> outer = Maps.transformValues(direct, SubExprUtils::wrapOuterReference);
    return Trees.transformUp(
        body,
        node -> {
          if (node instanceof SubqueryExpression subquery) {
            return NodeShim.withCorrelatedPlan(subquery, replace(subquery.plan(), outer));
          }
          return node instanceof Attribute column
              ? direct.getOrDefault(column.exprId(), node)
              : node;
        });
  }
}
