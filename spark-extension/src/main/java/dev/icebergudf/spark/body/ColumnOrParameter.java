package dev.icebergudf.spark.body;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.UnresolvedExpression;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.collection.immutable.Seq;

/**
 * A name such as {@code user} that a parameter bears. If no column has it, Spark would resolve it
 * to {@code current_user()}; this node sees that happen, and takes the parameter instead.
 */
final class ColumnOrParameter extends UnresolvedExpression {
  private final Expression name;
  private final UnresolvedAttribute parameter;

  ColumnOrParameter(Expression name, UnresolvedAttribute parameter) {
    this.name = name;
    this.parameter = parameter;
  }

  static Expression decideAll(Expression expression) {
    return Trees.transformUp(
        expression, node -> node instanceof ColumnOrParameter choice ? choice.decide() : node);
  }

  private Expression decide() {
    if (name instanceof UnresolvedAttribute) {
      return this;
    }
    return name.containsPattern(TreePattern.CURRENT_LIKE()) ? parameter : name;
  }

  @Override
  protected List<Object> fields() {
    return List.of(name);
  }

  @Override
  public Seq<Expression> children() {
    return Scala.seq(List.of(name));
  }

  @Override
  protected Expression withChildren(Seq<Expression> children) {
    // Names are wrapped after every pass, since a lambda's appear late. One wrapping is enough.
    return children.head() instanceof ColumnOrParameter wrapped
        ? wrapped
        : new ColumnOrParameter(children.head(), parameter);
  }
}
