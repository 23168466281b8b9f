package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.LineShim;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.optimizer.DecorrelateInnerQuery;
import org.apache.spark.sql.catalyst.optimizer.OptimizeOneRowRelationSubquery;
import org.apache.spark.sql.catalyst.plans.logical.AnalysisHelper;
import org.apache.spark.sql.catalyst.plans.logical.DomainJoin;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.connector.write.RowLevelOperationTable;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Refuses a subquery for which Spark would read twice what can be read only once. For most shapes
 * other than a filter on keys, Spark first reads the distinct outer values, in a domain join. A row
 * of a volatile input may not be among them, and would find nothing. The table that a statement
 * changes has one scan, and a second read fails or changes no row.
 */
final class DomainJoins {
  private DomainJoins() {}

  static void check(LogicalPlan operator) {
    boolean readsTarget = operator.exists(DomainJoins::isTargetOfWrite);
    if (!readsTarget && operator.children().forall(DomainJoins::repeatsItself)) {
      return;
    }
    // A subquery with no FROM becomes a projection or a generator, and needs no join.
    for (Expression node :
        Trees.collect(withoutOneRowSubqueries(operator), SubqueryExpression.class::isInstance)) {
      SubqueryExpression subquery = (SubqueryExpression) node;
      if (subquery.children().nonEmpty()
          && (readsTarget || operator.children().exists(input -> varies(input, subquery)))
          && needsDomain(subquery, operator)) {
        throw new UnsupportedSubqueryException(
            "Spark reads its input twice for a subquery of this shape, and that input is "
                + (readsTarget
                    ? "the table that the statement changes; make the call in a subquery, or in the source of a MERGE"
                    : "volatile; store its rows first"));
      }
    }
  }

  private static boolean isTargetOfWrite(LogicalPlan operator) {
    return operator instanceof DataSourceV2Relation relation
        && relation.table() instanceof RowLevelOperationTable;
  }

  /** Spark seeds its own random functions once, so over one row they give the same each time. */
  private static boolean repeatsItself(LogicalPlan input) {
    return input.deterministic()
        || (Correlation.hasAtMostOneRow(input)
            && !input.exists(operator -> Trees.holds(operator, UserDefinedExpression.class)));
  }

  private static LogicalPlan withoutOneRowSubqueries(LogicalPlan operator) {
    LogicalPlan alone = operator.mapChildren(SubqueryRepair::standIn);
    LogicalPlan optimized =
        AnalysisHelper.allowInvokingTransformsInAnalyzer(
            () -> OptimizeOneRowRelationSubquery.apply(alone));
    return optimized.getClass() == operator.getClass() ? optimized : new OneRowRelation();
  }

  /** Whether the outer values, or the choice of the rows that have them, are volatile. */
  private static boolean varies(LogicalPlan input, SubqueryExpression subquery) {
    Lineage values = Lineage.ofVolatileValues(input);
    return subquery.children().exists(values::reaches)
        || input.exists(
            operator ->
                (operator instanceof Filter
                        || operator instanceof Join
                        || operator instanceof Sort
                        || operator instanceof Generate)
                    && operator.expressions().exists(values::reaches));
  }

  private static boolean needsDomain(SubqueryExpression subquery, LogicalPlan operator) {
    LogicalPlan plan = withoutDefinitions(subquery.plan());
    boolean mendsCountBugByDomain =
        subquery instanceof ScalarSubquery
            ? Correlation.buriesGlobalAggregate(
                LineShim.mendsBuriedAggregates()
                    ? Correlation.withoutAliases(plan)
                    : Correlation.belowProjections(plan))
            : Correlation.holdsGlobalAggregate(plan);
    return mendsCountBugByDomain
        || AnalysisHelper.allowInvokingTransformsInAnalyzer(
                () -> DecorrelateInnerQuery.apply(plan, operator, false))
            ._1()
            .exists(DomainJoin.class::isInstance);
  }

  private static LogicalPlan withoutDefinitions(LogicalPlan plan) {
    return plan instanceof WithCTE with
        ? withoutDefinitions(with.plan())
        : plan.mapChildren(DomainJoins::withoutDefinitions);
  }
}
