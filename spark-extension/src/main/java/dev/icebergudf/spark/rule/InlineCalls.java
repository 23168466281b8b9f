package dev.icebergudf.spark.rule;

import dev.icebergudf.spark.body.BodyAnalyzer;
import dev.icebergudf.spark.body.Constants;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.BoundScalar;
import dev.icebergudf.spark.shim.LineShim;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.DeduplicateRelations;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * Once a plan is resolved and its columns are named, replaces each scalar call with its body.
 *
 * <pre>
 * Project with_tax(net)  =>  Project net * 1.2
 * </pre>
 */
final class InlineCalls extends Rule<LogicalPlan> {
  private final SparkSession session;

  InlineCalls(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.containsPattern(BoundScalar.PATTERN) || !plan.resolved()) {
      return plan;
    }
    if (LineShim.isInSparksOwnFunction()) {
      // Spark insists on that plan's shape, and then moves its parts into the caller's.
      return plan;
    }
    SubqueryPlacement placement = new SubqueryPlacement(session);
    LogicalPlan inlined = inline(plan, placement);
    // A subquery that was out of the analyzer's sight may read the caller's own table.
    return placement.hasPlacedAny() ? DeduplicateRelations.apply(inlined) : inlined;
  }

  private static LogicalPlan inline(LogicalPlan plan, SubqueryPlacement placement) {
    if (!plan.containsPattern(BoundScalar.PATTERN)) {
      return plan;
    }
    LogicalPlan written = RowLevelWrites.repair(plan);
    LogicalPlan below =
        inSubqueries(written.mapChildren(child -> inline(child, placement)), placement);
    if (RowLevelWrites.isPending(below)) {
      return below; // Its calls stay, by which the write will be known to need repair.
    }
    LogicalPlan operator = below.mapExpressions(SubstituteArguments::in);
    CallTags.tagScalars(written, operator);
    // The calls in a scalar's own body are placed when that scalar is.
    if (BodyAnalyzer.isScalarBody(operator)) {
      return operator;
    }
    LogicalPlan placed = placement.placeCallsOf(Constants.foldLimit(operator));
    CallTags.tagScalars(written, placed);
    // The subqueries of a body that was just placed may hold calls in their turn.
    return placed.fastEquals(operator) ? operator : inline(placed, placement);
  }

  /** Spark rewrites MERGE into a plan with subqueries that it does not analyze again. */
  private static LogicalPlan inSubqueries(LogicalPlan operator, SubqueryPlacement placement) {
    return Trees.mapSubqueries(
        operator, subquery -> subquery.withNewPlan(inline(subquery.plan(), placement)));
  }
}
