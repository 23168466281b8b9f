package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.BoundScalar;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataTypes;

/**
 * Keeps the guard of a {@code return-null} predicate from Spark's {@code V2ExpressionBuilder},
 * which fails an assertion on an AND or an OR with NULL. Spark runs that on what a query groups or
 * sorts by, to offer it to the table. This can go when it passes over such an expression.
 *
 * <pre>
 * (c AND body) OR (NOT c AND null)  =&gt;  (c AND body) OR (NOT c AND unknown() { null })
 * </pre>
 */
final class HideNullOperands extends Rule<LogicalPlan> {
  private static final Literal UNKNOWN = new Literal(null, DataTypes.BooleanType);

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.containsPattern(TreePattern.NULL_LITERAL())) {
      return plan;
    }
    LogicalPlan operator = plan.mapChildren(this::apply);
    return operator instanceof Project || operator instanceof Aggregate || operator instanceof Sort
        ? Trees.transformExpressionsUp(operator, TreePattern.NULL_LITERAL(), HideNullOperands::hide)
        : operator;
  }

  private static Expression hide(Expression node) {
    return node instanceof And || node instanceof Or
        ? node.mapChildren(
            operand ->
                operand.equals(UNKNOWN)
                    ? new BoundScalar("unknown", List.of(), List.of(), operand)
                    : operand)
        : node;
  }
}
