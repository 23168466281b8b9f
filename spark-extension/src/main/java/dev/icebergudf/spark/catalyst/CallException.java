package dev.icebergudf.spark.catalyst;

import org.apache.spark.QueryContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * A refusal of ours, as Spark's clients expect it. Spark Connect's JVM client fails on a condition
 * that Spark does not list, so all have one that it does, and their SQLSTATEs tell them apart.
 */
public final class CallException extends AnalysisException {
  private final String sqlState;

  public CallException(String message, String sqlState, Origin origin, @Nullable Throwable cause) {
    super(
        message,
        origin.line(),
        origin.startPosition(),
        Option.apply(cause),
        Option.apply("FAILED_FUNCTION_CALL"),
        // That client words the error anew from the condition, which has this one blank.
        new scala.collection.immutable.Map.Map1<>("funcName", "(" + message + ")"),
        new QueryContext[0]);
    this.sqlState = sqlState;
  }

  @Override
  public String getSqlState() {
    return sqlState;
  }
}
