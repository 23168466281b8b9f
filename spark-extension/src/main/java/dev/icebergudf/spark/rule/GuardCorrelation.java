package dev.icebergudf.spark.rule;

import com.google.common.base.CharMatcher;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.SparkErrors;
import dev.icebergudf.spark.catalyst.SqlStates;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.LineShim;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ListQuery;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Enumeration;
import scala.Option;
import scala.collection.immutable.Seq;

/** Looks after the subqueries in which a call takes a column from outside. */
final class GuardCorrelation extends Rule<LogicalPlan> {
  /** Marks the operator that such a call became, with the overload's description. */
  private static final TreeNodeTag<String> CORRELATED_CALL =
      new TreeNodeTag<>("iceberg-udf correlated call");

  private static final Seq<Enumeration.Value> SUBQUERIES =
      Scala.seq(List.of(TreePattern.PLAN_EXPRESSION()));

  private final SparkSession session;

  GuardCorrelation(SparkSession session) {
    this.session = session;
  }

  /** Notes that a call has become an operator, if its arguments may differ from row to row. */
  static LogicalPlan watch(LogicalPlan operator, Overload overload, List<Expression> arguments) {
    if (arguments.stream()
        .anyMatch(each -> SubExprUtils.containsOuter(each) || !each.deterministic())) {
      operator.setTagValue(CORRELATED_CALL, overload.toString());
    }
    return operator;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return Trees.resolveUp(
        plan,
        SUBQUERIES,
        operator -> {
          Optional<String> call = correlatedCallBelow(operator);
          if (call.isEmpty() || !operator.resolved()) {
            return operator;
          }
          checkShape(operator, call.get());
          checkGenerators(operator, call.get());
          return keepUnmatchedRows(operator);
        });
  }

  private static Optional<String> correlatedCallBelow(LogicalPlan operator) {
    for (LogicalPlan subquery : Scala.list(operator.subqueries())) {
      Option<LogicalPlan> call =
          subquery.find(node -> node.getTagValue(CORRELATED_CALL).isDefined());
      if (call.isDefined()) {
        return Optional.of(call.get().getTagValue(CORRELATED_CALL).get());
      }
    }
    return Optional.empty();
  }

  /**
   * Spark's last check would refuse a correlation without saying whose body it is in, and has no
   * hook for failures. So it is run early, on this operator alone.
   */
  private void checkShape(LogicalPlan operator, String call) {
    if (operator instanceof Command || Trees.holds(operator, AggregateExpression.class)) {
      return; // A later rule has yet to rewrite these, and would pass over what has been checked.
    }
    LogicalPlan alone = operator.mapChildren(GuardCorrelation::standIn);
    try {
      session.sessionState().analyzer().checkAnalysis(alone);
    } catch (Exception e) {
      // Any other fault may come from the missing context. If it does not, Spark reports it.
      if (e instanceof AnalysisException refusal
          && refusal
              .errorClass()
              .exists(name -> name.startsWith("UNSUPPORTED_SUBQUERY_EXPRESSION"))) {
        throw refusal(operator, call, withoutPlan(refusal));
      }
    }
  }

  private static void checkGenerators(LogicalPlan operator, String call) {
    if (!LineShim.correlatesGeneratorsUnderExistsAndIn()
        && operator
            .expressions()
            .exists(
                expression ->
                    expression.exists(GuardCorrelation::isPredicateOverCorrelatedGenerator))) {
      throw refusal(operator, call, "under EXISTS or IN, a generator cannot take a column");
    }
  }

  private static boolean isPredicateOverCorrelatedGenerator(Expression node) {
    return (node instanceof Exists || node instanceof ListQuery)
        && ((SubqueryExpression) node)
            .plan()
            .exists(
                operator ->
                    operator instanceof Generate && Trees.holds(operator, OuterReference.class));
  }

  private static RuntimeException refusal(LogicalPlan operator, String call, String why) {
    return SparkErrors.refusal(
        "Cannot call %s: Spark refuses the subquery that it stands in: %s".formatted(call, why),
        SqlStates.NOT_SUPPORTED,
        operator.origin());
  }

  /** A leaf with an operator's columns, which can have several rows if the operator can. */
  private static LogicalPlan standIn(LogicalPlan operator) {
    int rows = operator.maxRows().exists(most -> (Long) most <= 1) ? 1 : 2;
    return LineShim.localRelation(
        Scala.list(operator.output()), Collections.nCopies(rows, InternalRow.empty()));
  }

  private static String withoutPlan(AnalysisException refusal) {
    return CharMatcher.anyOf(": ")
        .trimTrailingFrom(refusal.message().lines().findFirst().orElse(""));
  }

  /**
   * Spark's OptimizeOneRowRelationSubquery takes a LEFT JOIN LATERAL with no condition for an inner
   * join, if the right side is a generator with no FROM. This can go when that rule is mended.
   */
  private static LogicalPlan keepUnmatchedRows(LogicalPlan operator) {
    return operator instanceof LateralJoin join
            && join.joinType() instanceof LeftOuter$
            && join.condition().isEmpty()
        ? new LateralJoin(
            join.left(), join.right(), join.joinType(), Option.apply(Literal.TrueLiteral()))
        : operator;
  }
}
