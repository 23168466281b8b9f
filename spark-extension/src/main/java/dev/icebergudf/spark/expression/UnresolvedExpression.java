package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.SparkErrors;
import org.apache.spark.sql.catalyst.analysis.UnresolvedException;
import org.apache.spark.sql.types.DataType;

/** An expression that analysis has yet to replace, and so has no type. */
public abstract class UnresolvedExpression extends CustomExpression {
  @Override
  public final boolean resolved() {
    return false;
  }

  @Override
  public final DataType dataType() {
    throw SparkErrors.raise(new UnresolvedException("dataType"));
  }
}
