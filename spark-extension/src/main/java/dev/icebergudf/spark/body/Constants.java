package dev.icebergudf.spark.body;

import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.shim.LineShim;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import scala.Option;

/** Computes constants during analysis, ahead of the optimizer. */
public final class Constants {
  private Constants() {}

  /** Computes a value now where that is safe, so that it does not grow along a chain of bodies. */
  static Expression fold(Expression constant) {
    if (constant instanceof Literal
        || !constant.foldable()
        || constant.containsPattern(TreePattern.CURRENT_LIKE())
        || constant.exists(node -> LineShim.isSessionVariable(node) || mayReadClock(node))) {
      return constant;
    }
    try {
      return new Literal(constant.eval(null), constant.dataType());
    } catch (Exception e) {
      return constant; // It fails again if, and only if, the query reaches it.
    }
  }

  /**
   * An operator with its LIMIT or OFFSET, if it is one, as a literal. Spark pushes an outer LIMIT
   * down before it folds constants, and takes an inner one that is not yet a literal to hold for
   * each partition only, which gives too many rows. This can go when Spark's {@code LimitPushDown}
   * keeps it.
   */
  public static LogicalPlan foldLimit(LogicalPlan operator) {
    boolean countsRows =
        operator instanceof GlobalLimit
            || operator instanceof LocalLimit
            || operator instanceof Offset;
    return countsRows && operator.resolved()
        ? operator.mapExpressions(count -> fold(asInt(count)))
        : operator;
  }

  /** Spark counts rows with an int alone. */
  private static Expression asInt(Expression count) {
    return count.dataType().equals(DataTypes.LongType)
        ? new Cast(count, DataTypes.IntegerType, Option.empty(), EvalMode.ANSI())
        : count;
  }

  /** As {@link #foldLimit}, throughout a plan with its subqueries and its views. */
  static LogicalPlan foldLimits(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.LIMIT())
        ? Trees.transformUpWithSubqueries(plan, Constants::foldLimit)
        : plan;
  }

  /**
   * Text such as 'today' or '10:00' becomes a date or timestamp by the clock, when the query runs.
   */
  private static boolean mayReadClock(Expression node) {
    return node.dataType().existsRecursively(type -> type instanceof DatetimeType)
        && node.children()
            .exists(
                child ->
                    !(child.dataType() instanceof NullType
                        || child.dataType() instanceof DateType
                        || child.dataType() instanceof NumericType));
  }
}
