package dev.icebergudf.spark.rule;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.BoundScalar;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Option;

/** Tags the operators that calls went into, since a body that is written out leaves no trace. */
final class CallTags {
  private static final TreeNodeTag<Boolean> CALL = new TreeNodeTag<>("iceberg-udf call");

  /** The description of a call whose arguments may differ from one outer row to the next. */
  private static final TreeNodeTag<String> CORRELATED_CALL =
      new TreeNodeTag<>("iceberg-udf correlated call");

  private CallTags() {}

  /** Notes that a call has become an operator. */
  static LogicalPlan tag(LogicalPlan operator, Overload overload, List<Expression> arguments) {
    operator.setTagValue(CALL, true);
    if (arguments.stream()
        .anyMatch(each -> SubExprUtils.containsOuter(each) || !each.deterministic())) {
      operator.setTagValue(CORRELATED_CALL, overload.toString());
    }
    return operator;
  }

  /** Notes that an operator has had its scalar calls replaced by their bodies. */
  static void tagScalars(LogicalPlan written, LogicalPlan inlined) {
    if (written.expressions().exists(each -> each.containsPattern(BoundScalar.PATTERN))) {
      inlined.setTagValue(CALL, true);
    }
    if (written.containsPattern(TreePattern.OUTER_REFERENCE())) {
      for (Expression call :
          Trees.collect(
              written, node -> node instanceof BoundScalar && SubExprUtils.containsOuter(node))) {
        inlined.setTagValue(CORRELATED_CALL, ((BoundScalar) call).function());
      }
    }
  }

  /** Whether a call stands, or stood, anywhere in one of an operator's subqueries. */
  static boolean anyCallBelow(LogicalPlan operator) {
    return operator.subqueries().exists(subquery -> subquery.exists(CallTags::holdsCall));
  }

  /** Whether a call stands, or stood, in an operator or its subqueries. */
  static boolean holdsCall(LogicalPlan operator) {
    return operator.getTagValue(CALL).isDefined()
        || operator.containsPattern(BoundScalar.PATTERN)
        || anyCallBelow(operator);
  }

  /** The description of a call that takes an outer reference in one of an operator's subqueries. */
  static Optional<String> correlatedCallBelow(LogicalPlan operator) {
    for (LogicalPlan subquery : Scala.list(operator.subqueries())) {
      Option<LogicalPlan> call =
          subquery.find(node -> node.getTagValue(CORRELATED_CALL).isDefined());
      if (call.isDefined()) {
        return Optional.of(call.get().getTagValue(CORRELATED_CALL).get());
      }
    }
    return Optional.empty();
  }
}
