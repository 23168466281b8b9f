package dev.icebergudf.spark.shim;

import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** An expression, with one signature for the method whose parameter differs between Scalas. */
public abstract class ExpressionShim extends Expression {
  protected abstract Expression withChildren(Seq<Expression> children);

  @Override
  public final Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return withChildren(children);
  }
}
