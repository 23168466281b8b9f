package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import dev.icebergudf.spark.shim.NodeShim;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.optimizer.DecorrelateInnerQuery;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Makes a column of the inner side of each correlated equality. Spark then joins on that column.
 * Otherwise it reads the outer query a second time, or, for a cast, groups by the value before the
 * cast, which gives two rows where two numbers round to one.
 *
 * <pre>
 * Filter lower(name) = outer(p) AND live      Filter key = outer(p)
 * +- input                                =>  +- Project *, lower(name) AS key
 *                                                +- Filter live
 *                                                   +- input
 * </pre>
 */
final class JoinKeys {
  private JoinKeys() {}

  static LogicalPlan extract(LogicalPlan operator) {
    if (operator instanceof Join join
        && join.joinType() instanceof InnerLike
        && Correlation.readsOuter(join)) {
      Conjuncts terms = Conjuncts.of(join.condition().get());
      LogicalPlan local = NodeShim.withCondition(join, terms.local().stream().reduce(And::new));
      return extract(Conjuncts.filter(terms.correlated(), local));
    }
    if (!(operator instanceof Filter filter)) {
      return operator;
    }
    if (Correlation.withoutAliases(filter.child()) instanceof Filter below
        && Correlation.readsOuter(below)
        && Correlation.readsOuter(filter)
        && filter.condition().deterministic()
        && below.condition().deterministic()) {
      // Under IN or EXISTS, Spark 3.5 forgets the lower of two correlated filters in a row.
      return extract(new Filter(new And(below.condition(), filter.condition()), below.child()));
    }
    Conjuncts terms = Conjuncts.of(filter.condition());
    List<Alias> keys = new ArrayList<>();
    List<Expression> correlated = new ArrayList<>();
    for (Expression term : terms.correlated()) {
      if (!term.deterministic() && DecorrelateInnerQuery.canPullUpOverAgg(term)) {
        // Spark would evaluate it once for all the rows that an aggregation reads.
        throw new UnsupportedSubqueryException(
            "a condition cannot compare a volatile value with a column from outside");
      }
      correlated.add(isKeyEquality(term) ? term.mapChildren(side -> asColumn(side, keys)) : term);
    }
    if (keys.isEmpty()) {
      return filter;
    }
    LogicalPlan keyed = Nodes.withColumns(Conjuncts.filter(terms.local(), filter.child()), keys);
    return Nodes.project(Scala.list(filter.output()), Conjuncts.filter(correlated, keyed));
  }

  private static boolean isKeyEquality(Expression term) {
    return (term instanceof EqualTo || term instanceof EqualNullSafe)
        && term.deterministic()
        && term.children().exists(side -> side.references().isEmpty())
        && term.children().exists(JoinKeys::isInner);
  }

  private static boolean isInner(Expression side) {
    return side.references().nonEmpty() && !SubExprUtils.containsOuter(side);
  }

  private static Expression asColumn(Expression side, List<Alias> keys) {
    if (!isInner(side) || side instanceof Attribute) {
      return side;
    }
    Alias key = Nodes.alias(side, "key");
    keys.add(key);
    return key.toAttribute();
  }
}
