package dev.icebergudf.spark.shortcut;

import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;

/**
 * Memoizes and outlines calls. This is the last hook before code is generated, with adaptive
 * execution and without, so every scan has its filters and every exchange its place. A columnar
 * engine has by then taken the operators that it runs.
 */
public final class TakeShortcuts extends ColumnarRule {
  @Override
  public Rule<SparkPlan> postColumnarTransitions() {
    return new Rule<>() {
      @Override
      public SparkPlan apply(SparkPlan plan) {
        SparkPlan operator = plan.mapChildren(this::apply);
        return computesRows(operator) && operator.expressions().exists(Bodies::anyIn)
            ? Outliner.rewrite(Memoizer.rewrite(operator))
            : operator;
      }
    };
  }

  /** Later stages are planned by the expressions of an exchange or a sort, which so must stay. */
  private static boolean computesRows(SparkPlan operator) {
    return operator instanceof ProjectExec
        || operator instanceof FilterExec
        || operator instanceof BaseAggregateExec
        || operator instanceof BaseJoinExec
        || operator instanceof GenerateExec
        || operator instanceof ExpandExec;
  }
}
