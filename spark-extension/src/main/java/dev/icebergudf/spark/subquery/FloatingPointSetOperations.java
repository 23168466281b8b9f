package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Trees;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Except;
import org.apache.spark.sql.catalyst.plans.logical.Intersect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/**
 * Keeps an EXCEPT or an INTERSECT that reads a float or a double from outside from becoming a join.
 * Spark normalizes the keys of that join, and then fails to find the outer value among them. This
 * can go when {@code pushDomainConditionsThroughSemiAntiJoin} sees through the normalization.
 *
 * <pre>
 * Except            Except ALL
 * :- left       =>  :- Distinct
 * +- right          :  +- left
 *                   +- right
 * </pre>
 */
final class FloatingPointSetOperations {
  private FloatingPointSetOperations() {}

  static LogicalPlan withoutJoin(LogicalPlan operator) {
    if (operator instanceof Except except && !except.isAll() && readsFloatingPoint(except)) {
      return new Except(new Distinct(except.left()), except.right(), true);
    }
    if (operator instanceof Intersect both && !both.isAll() && readsFloatingPoint(both)) {
      return new Intersect(new Distinct(both.left()), both.right(), true);
    }
    return operator;
  }

  private static boolean readsFloatingPoint(LogicalPlan plan) {
    return plan.exists(
        operator ->
            Trees.collect(operator, OuterReference.class::isInstance).stream()
                .anyMatch(reference -> holdsFloatingPoint(reference.dataType())));
  }

  private static boolean holdsFloatingPoint(DataType type) {
    return type.existsRecursively(part -> part instanceof DoubleType || part instanceof FloatType);
  }
}
