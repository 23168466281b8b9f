package dev.icebergudf.spark.shim;

import dev.icebergudf.spark.catalyst.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.collection.immutable.Seq;

/** An expression of which only some children are sure to be evaluated, and that has no branches. */
public interface ConditionalShim extends ConditionalExpression {
  /** A copy with other children in place of those that are always evaluated. */
  ConditionalExpression withInputs(List<Expression> inputs);

  @Override
  default ConditionalExpression withNewAlwaysEvaluatedInputs(Seq<Expression> inputs) {
    return withInputs(Scala.list(inputs));
  }

  @Override
  default Seq<Seq<Expression>> branchGroups() {
    return Scala.emptySeq();
  }
}
