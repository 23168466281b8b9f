package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.LineShim;
import java.util.Collections;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Option;

/** Applies this package's rewrites to the subqueries of one operator. */
public final class SubqueryRepair {
  private SubqueryRepair() {}

  /**
   * The rewrites that stay inside expressions, which is all that a scalar's body can have until it
   * has a place. Spark's checks take more shapes after them.
   *
   * @throws UnsupportedSubqueryException if Spark could give wrong rows
   */
  public static LogicalPlan inExpressions(LogicalPlan operator) {
    return Trees.transformExpressionsUp(
        operator, TreePattern.PLAN_EXPRESSION(), SubqueryRepair::repair);
  }

  /**
   * All the rewrites, some of which add operators above and below.
   *
   * @throws UnsupportedSubqueryException if Spark could give wrong rows
   */
  public static LogicalPlan inOperator(LogicalPlan operator) {
    LogicalPlan repaired =
        keepUnmatchedRows(PredicateSubqueries.keepNulls(inExpressions(operator)));
    DomainJoins.check(repaired);
    LogicalPlan joined = ScalarSubqueries.joinBuriedAggregates(repaired);
    return joined.getClass() == repaired.getClass()
        ? Barrier.underSubqueries(joined)
        : joined.mapChildren(Barrier::underSubqueries);
  }

  private static Expression repair(Expression node) {
    if (!(node instanceof SubqueryExpression subquery) || subquery.children().isEmpty()) {
      return PredicateSubqueries.repair(node);
    }
    SubqueryExpression inlined =
        ErasedCorrelation.uncorrelate(subquery.withNewPlan(CorrelatedCtes.inline(subquery.plan())));
    SubqueryExpression repaired = inlined.withNewPlan(repair(inlined.plan()));
    return repaired instanceof ScalarSubquery scalar
        ? ScalarSubqueries.repair(scalar, Correlation.hasAtMostOneRow(subquery.plan()))
        : PredicateSubqueries.repair(repaired);
  }

  private static LogicalPlan repair(LogicalPlan operator) {
    if (!Correlation.isCorrelated(operator)) {
      return operator;
    }
    return PerRowLimit.of(operator)
        .map(limit -> limit.over(repair(limit.input())))
        .orElseGet(
            () ->
                KeyedWindows.partitionByKeys(
                    JoinKeys.extract(
                        FloatingPointSetOperations.withoutJoin(
                            operator.mapChildren(SubqueryRepair::repair)))));
  }

  /**
   * Spark's {@code OptimizeOneRowRelationSubquery} takes a LEFT JOIN LATERAL with no condition for
   * an inner join, if the right side is a generator with no FROM. This can go when that rule is
   * mended.
   */
  private static LogicalPlan keepUnmatchedRows(LogicalPlan operator) {
    return operator instanceof LateralJoin join
            && join.joinType() instanceof LeftOuter$
            && join.condition().isEmpty()
        ? new LateralJoin(
            join.left(), join.right(), join.joinType(), Option.apply(Literal.TrueLiteral()))
        : operator;
  }

  /** A leaf with an operator's columns, which can have several rows if the operator can. */
  public static LogicalPlan standIn(LogicalPlan operator) {
    int rows = Correlation.hasAtMostOneRow(operator) ? 1 : 2;
    return LineShim.localRelation(
        Scala.list(operator.output()), Collections.nCopies(rows, InternalRow.empty()));
  }
}
