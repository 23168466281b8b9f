package dev.icebergudf.spark.subquery;

import com.google.common.collect.Streams;
import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.catalyst.Trees;
import dev.icebergudf.spark.expression.SubqueryScalar;
import dev.icebergudf.spark.shim.LineShim;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataTypes;

/** Gives IN and EXISTS their values in SQL's logic of three. */
final class PredicateSubqueries {
  private static final Literal UNKNOWN = new Literal(null, DataTypes.BooleanType);

  private PredicateSubqueries() {}

  /**
   * Spark's {@code RewritePredicateSubquery} turns an IN into a flag that is never null. That is
   * right only where null counts as false, so any other IN is given its nulls back. This can go
   * when that rule keeps them.
   *
   * <pre>
   * v IN (q)  =>  CASE WHEN v IN (q) THEN true
   *                    WHEN v IS NULL AND EXISTS (q) OR EXISTS (q WHERE x IS NULL) THEN null
   *                    ELSE false END
   * </pre>
   */
  static LogicalPlan keepNulls(LogicalPlan operator) {
    boolean filters = operator instanceof Filter || operator instanceof Join;
    return operator.mapExpressions(expression -> keepNulls(expression, filters));
  }

  private static Expression keepNulls(Expression node, boolean isCondition) {
    if (!node.containsPattern(TreePattern.IN_SUBQUERY())) {
      return node;
    }
    if (isCondition && node instanceof Not not && not.child() instanceof InSubquery) {
      return node; // Spark matches this pair, and gives false wherever it is null.
    }
    List<Expression> children = new ArrayList<>();
    for (Expression child : Scala.list(node.children())) {
      children.add(keepNulls(child, takesCondition(node, children.size(), isCondition)));
    }
    Expression rewritten = node.withNewChildren(Scala.seq(children));
    return !isCondition && rewritten instanceof InSubquery in ? withNulls(in) : rewritten;
  }

  /** Whether a node does the same for null and for false in one of its children. */
  private static boolean takesCondition(Expression node, int child, boolean isCondition) {
    if (node instanceof If || node instanceof CaseWhen) {
      return child % 2 == 0 && child < node.children().size() - 1;
    }
    return isCondition && (node instanceof And || node instanceof Or);
  }

  /** A column's nullability is not asked, since an outer join may yet change it. */
  private static Expression withNulls(InSubquery in) {
    if (in.values().size() > 1) {
      return asScalar(in);
    }
    LogicalPlan rows = in.query().plan();
    Expression isUnknown =
        new Or(
            new And(new IsNull(in.values().head()), NodeShim.exists(rows)),
            NodeShim.exists(new Filter(new IsNull(rows.output().head()), rows)));
    return caseOfThree(in, isUnknown);
  }

  /**
   * Spark 3.5 does not decorrelate IN and EXISTS as it does other subqueries. It refuses most
   * shapes, and has the COUNT bug. A scalar subquery takes the place of all but a plain filter.
   */
  static Expression repair(Expression node) {
    if (LineShim.decorrelatesPredicateSubqueries()) {
      return node;
    }
    if (node instanceof Exists exists && !isPlainFilter(exists.plan())) {
      return new IsNotNull(ScalarSubqueries.aggregate(anyOf(Literal.TrueLiteral()), exists.plan()));
    }
    return node instanceof InSubquery in && !isPlainFilter(in.query().plan()) ? asScalar(in) : node;
  }

  private static boolean isPlainFilter(LogicalPlan plan) {
    boolean keepsRowsApart =
        plan instanceof Project
            || plan instanceof SubqueryAlias
            || plan instanceof Join
            || plan instanceof Sort;
    return !Correlation.isCorrelated(plan)
        || ((plan instanceof Filter || (keepsRowsApart && !Correlation.readsOuter(plan)))
            && plan.children().forall(PredicateSubqueries::isPlainFilter));
  }

  /**
   * An IN as an aggregation of its comparisons.
   *
   * <pre>
   * (a, b) IN (q)  =>  (SELECT CASE WHEN max(m) THEN true WHEN max(m IS NULL) THEN null ELSE false END
   *                     FROM (SELECT outer(a) = x AND outer(b) = y AS m FROM q))
   * </pre>
   */
  private static Expression asScalar(InSubquery in) {
    if (in.values()
        .exists(
            value ->
                !value.deterministic()
                    || SubExprUtils.containsOuter(value)
                    || SubqueryScalar.holdsSubquery(value)
                    || Trees.contains(value, AggregateExpression.class))) {
      throw new UnsupportedSubqueryException(
          "the left side of this IN can hold only constants and the columns beside it");
    }
    LogicalPlan rows = in.query().plan();
    Alias matches =
        Nodes.alias(
            Streams.<Expression, Attribute, Expression>zip(
                    Scala.list(in.values()).stream(),
                    Scala.list(rows.output()).stream(),
                    (value, column) -> new EqualTo(SubExprUtils.wrapOuterReference(value), column))
                .reduce(And::new)
                .orElseThrow(),
            "matches");
    Attribute match = matches.toAttribute();
    return ScalarSubqueries.aggregate(
        caseOfThree(anyOf(match), anyOf(new IsNull(match))), Nodes.project(List.of(matches), rows));
  }

  private static Expression anyOf(Expression condition) {
    return new Max(condition).toAggregateExpression();
  }

  private static Expression caseOfThree(Expression isTrue, Expression isUnknown) {
    return new If(
        isTrue, Literal.TrueLiteral(), new If(isUnknown, UNKNOWN, Literal.FalseLiteral()));
  }
}
