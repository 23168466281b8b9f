package dev.icebergudf.spark.shim;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.json4s.JValue;
import scala.Tuple2;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** The methods of an expression whose signatures differ between the lines of releases. */
public abstract class ExpressionShim extends Expression {
  protected abstract Expression withChildren(Seq<Expression> children);

  @Override
  public final Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return withChildren(children);
  }

  /** Spark's own would look for the constructor of a case class. */
  @Override
  public final scala.collection.immutable.List<Tuple2<String, JValue>> jsonFields() {
    return scala.collection.immutable.List$.MODULE$.empty();
  }
}
