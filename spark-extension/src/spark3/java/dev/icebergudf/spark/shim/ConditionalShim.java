package dev.icebergudf.spark.shim;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** An expression of which only some children are sure to be evaluated, and that has no branches. */
public interface ConditionalShim extends ConditionalExpression {
  /** Spark 3.5 never asks for this. */
  ConditionalExpression withInputs(List<Expression> inputs);

  @Override
  default scala.collection.Seq<scala.collection.Seq<Expression>> branchGroups() {
    return Scala.emptySeq();
  }
}
