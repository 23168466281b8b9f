package dev.icebergudf.spark.expression;

import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.ObjectType;

/** What it would cost to evaluate an expression again, in place of keeping its value. */
public final class Costs {
  /**
   * The names of the classes and methods that match patterns, parse, format or hash. From Spark 4,
   * many such functions are an evaluator or a static method that a general node invokes.
   */
  private static final Pattern SLOW =
      Pattern.compile(
          "RLike|RegExp|StringSplit$|StringToMap|Json|Csv|Xml|XPath|Url|Md5|Sha[12]|^aes|Levenshtein"
              + "|(Get|Unix)Timestamp|DateFormatClass|FromUnixTime|Format(Number|String)");

  private static final ClassValue<Boolean> IS_SLOW =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> kind) {
          return SLOW.matcher(kind.getSimpleName()).find();
        }
      };

  private Costs() {}

  /** Whether a node takes several times as long as a lookup of its operands in a memo would. */
  public static boolean isSlow(Expression node) {
    if (node instanceof StaticInvoke call) {
      return IS_SLOW.get(call.staticObject()) || SLOW.matcher(call.functionName()).find();
    }
    return IS_SLOW.get(
        node instanceof Invoke call
                && call.targetObject().dataType() instanceof ObjectType evaluator
            ? evaluator.cls()
            : node.getClass());
  }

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
