package dev.icebergudf.spark.rule;

import com.google.common.base.CharMatcher;
import dev.icebergudf.spark.body.BodyAnalyzer;
import dev.icebergudf.spark.body.ExpansionRegistry;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.SqlStates;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.subquery.ErasedCorrelation;
import dev.icebergudf.spark.subquery.SubqueryRepair;
import dev.icebergudf.spark.subquery.UnsupportedSubqueryException;
import java.util.Optional;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RowLevelWrite;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Looks after the subqueries of a body, and those of the caller in which a call takes a column from
 * outside. Each gets a shape that Spark runs correctly, or is refused with the call's name.
 */
final class GuardCorrelation extends Rule<LogicalPlan> {
  private final SparkSession session;
  private final ExpansionRegistry expansions;

  GuardCorrelation(SparkSession session, ExpansionRegistry expansions) {
    this.session = session;
    this.expansions = expansions;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.containsPattern(TreePattern.PLAN_EXPRESSION()) || !plan.resolved()) {
      return plan;
    }
    if (expansions.currentBody().isPresent()) {
      // The body's analysis checks the result, and names the function in any error.
      return Trees.resolveUp(plan, TreePattern.PLAN_EXPRESSION(), GuardCorrelation::inBody);
    }
    // A command that Spark has rewritten since the last run counts as analyzed.
    return plan instanceof Command
        ? throughout(plan)
        : Trees.resolveUp(plan, TreePattern.PLAN_EXPRESSION(), this::inCaller);
  }

  private static LogicalPlan inBody(LogicalPlan operator) {
    if (operator.subqueries().isEmpty()) {
      return operator;
    }
    return BodyAnalyzer.isScalarBody(operator)
        ? SubqueryRepair.inExpressions(operator)
        : SubqueryRepair.inOperator(operator);
  }

  private LogicalPlan throughout(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.PLAN_EXPRESSION())
        ? inCaller(plan.mapChildren(this::throughout))
        : plan;
  }

  private LogicalPlan inCaller(LogicalPlan operator) {
    if (operator instanceof RowLevelWrite) {
      return RowLevelWrites.repair(operator);
    }
    if (!CallTags.anyCallBelow(operator)) {
      return operator;
    }
    Optional<String> call = CallTags.correlatedCallBelow(operator);
    if (call.isEmpty()) {
      return ErasedCorrelation.throughout(operator);
    }
    LogicalPlan repaired = repair(operator, call.get());
    checkShape(session, repaired, operator, call.get());
    return repaired;
  }

  /** Repairs an operator whose subqueries come from some calls, or hold them. */
  static LogicalPlan repair(LogicalPlan operator, String calls) {
    try {
      return operator instanceof Command
          ? SubqueryRepair.inExpressions(operator)
          : SubqueryRepair.inOperator(operator);
    } catch (UnsupportedSubqueryException e) {
      throw SparkErrors.refusal(
          "Cannot call %s: %s".formatted(calls, e.getMessage()),
          SqlStates.NOT_SUPPORTED,
          operator.origin());
    }
  }

  /**
   * Spark's last check would refuse a correlation without saying whose body it is in, and has no
   * hook for failures. So it is run early, on what has become of one operator.
   */
  static void checkShape(
      SparkSession session, LogicalPlan repaired, LogicalPlan original, String calls) {
    if (original instanceof Command || Trees.holds(original, AggregateExpression.class)) {
      return; // A later rule has yet to rewrite these, and would pass over what has been checked.
    }
    try {
      session.sessionState().analyzer().checkAnalysis(withoutInputs(repaired, original));
    } catch (Exception e) {
      // Any other fault may come from the missing context. If it does not, Spark reports it.
      if (e instanceof AnalysisException refusal
          && refusal
              .errorClass()
              .exists(name -> name.startsWith("UNSUPPORTED_SUBQUERY_EXPRESSION"))) {
        throw SparkErrors.refusal(
            "Cannot call %s: Spark refuses the subquery that it stands in: %s"
                .formatted(calls, withoutPlan(refusal)),
            SqlStates.NOT_SUPPORTED,
            original.origin());
      }
    }
  }

  private static LogicalPlan withoutInputs(LogicalPlan repaired, LogicalPlan original) {
    return repaired.mapChildren(
        child ->
            original.children().exists(child::fastEquals)
                ? SubqueryRepair.standIn(child)
                : withoutInputs(child, original));
  }

  private static String withoutPlan(AnalysisException refusal) {
    return CharMatcher.anyOf(": ")
        .trimTrailingFrom(refusal.message().lines().findFirst().orElse(""));
  }
}
