package dev.icebergudf.spark.expression;

import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.LineShim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;

/**
 * Copies an expression whole. Spark's nodes look immutable, but have tags, and some keep state as
 * they are evaluated, so two queries must not share any. The copy has new IDs too: a lambda
 * variable holds its value, and Spark merges common expressions that share an ID.
 */
public final class ExpressionCopy {
  private final Map<ExprId, Expression> lambdaVariables = new HashMap<>();
  private final UnaryOperator<Expression> renumber = LineShim.renumberingCommonExpressions();

  private ExpressionCopy() {}

  /** Takes an expression with no subquery. */
  public static Expression of(Expression original) {
    return CurrentOrigin.withOrigin(original.origin(), () -> new ExpressionCopy().copy(original));
  }

  private Expression copy(Expression node) {
    List<Expression> children = new ArrayList<>();
    for (Expression child : Scala.list(node.children())) {
      children.add(copy(child));
    }
    CurrentOrigin.set(node.origin()); // A new node takes its origin from there.
    Expression copy =
        children.isEmpty()
            ? copyLeaf(node)
            : node.withNewChildrenInternal(Scala.seq(children).toVector());
    copy.copyTagsFrom(node);
    return renumber.apply(copy);
  }

  private Expression copyLeaf(Expression leaf) {
    if (leaf instanceof Literal literal) {
      return new Literal(literal.value(), literal.dataType());
    }
    if (leaf instanceof NamedLambdaVariable variable) {
      return lambdaVariables.computeIfAbsent(
          variable.exprId(), id -> (Expression) variable.newInstance());
    }
    return leaf instanceof CustomExpression ours
        ? ours.withNewChildrenInternal(Scala.<Expression>emptySeq().toVector())
        : leaf.clone();
  }
}
