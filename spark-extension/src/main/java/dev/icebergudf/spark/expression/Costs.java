package dev.icebergudf.spark.expression;

import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.types.DataType;

/** What it would cost to evaluate an expression again, in place of keeping its value. */
public final class Costs {
  private Costs() {}

  /**
   * True of columns, constants, casts, fields, and built-in operations on numbers, dates and times.
   * The children are not weighed.
   */
  public static boolean isCheap(Expression node) {
    if (node instanceof PlanExpression<?>
        || node instanceof UserDefinedExpression
        || node instanceof AggregateExpression
        || node instanceof BoundScalar
        || node instanceof SubqueryScalar
        || node instanceof FloatingPointCast) {
      return false;
    }
    return node instanceof Cast
        || node instanceof GetStructField
        || node.children().forall(child -> isFixedWidth(child.dataType()))
        || node.foldable();
  }

  private static boolean isFixedWidth(DataType type) {
    return UnsafeRow.isMutable(type);
  }
}
