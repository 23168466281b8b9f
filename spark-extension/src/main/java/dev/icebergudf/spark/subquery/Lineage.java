package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;

/** Follows values up through the columns that are computed from them. */
final class Lineage {
  private final Predicate<Expression> isSource;
  private final Predicate<LogicalPlan> derivesAll;
  private final Set<ExprId> derived = new HashSet<>();

  private Lineage(Predicate<Expression> isSource, Predicate<LogicalPlan> derivesAll) {
    this.isSource = isSource;
    this.derivesAll = derivesAll;
  }

  /**
   * The columns that the optimizer may replace with an expression that holds a subquery.
   *
   * @param andAggregates whether the results of aggregations count too
   */
  static Lineage ofSubqueries(LogicalPlan plan, boolean andAggregates) {
    return new Lineage(
            SubqueryExpression::hasSubquery,
            operator ->
                operator instanceof CTERelationRef
                    || (andAggregates && operator instanceof Aggregate))
        .follow(plan);
  }

  /** The columns that may have other values each time that a plan is run. */
  static Lineage ofVolatileValues(LogicalPlan plan) {
    return new Lineage(expression -> !expression.deterministic(), operator -> false).follow(plan);
  }

  boolean contains(Attribute column) {
    return derived.contains(column.exprId());
  }

  boolean reaches(Expression expression) {
    return isSource.test(expression) || expression.references().exists(this::contains);
  }

  private Lineage follow(LogicalPlan operator) {
    Scala.list(operator.children()).forEach(this::follow);
    if (derivesAll.test(operator)
        || (operator instanceof Union && operator.inputSet().exists(this::contains))) {
      Scala.list(operator.output()).forEach(column -> derived.add(column.exprId()));
    }
    for (Expression expression : Scala.list(operator.expressions())) {
      if (expression instanceof Alias alias && reaches(alias)) {
        derived.add(alias.exprId());
      }
    }
    return this;
  }
}
