package dev.icebergudf.spark.subquery;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The terms of a condition that AND joins.
 *
 * @param correlated those that have an outer reference
 */
record Conjuncts(List<Expression> correlated, List<Expression> local) {
  static Conjuncts of(Expression condition) {
    Conjuncts conjuncts = new Conjuncts(new ArrayList<>(), new ArrayList<>());
    conjuncts.add(condition);
    return conjuncts;
  }

  /** The rows for which all of some terms hold. */
  static LogicalPlan filter(List<Expression> terms, LogicalPlan input) {
    return terms.stream()
        .reduce(And::new)
        .<LogicalPlan>map(condition -> new Filter(condition, input))
        .orElse(input);
  }

  private void add(Expression term) {
    if (term instanceof And and) {
      add(and.left());
      add(and.right());
    } else {
      (SubExprUtils.containsOuter(term) ? correlated : local).add(term);
    }
  }
}
