package dev.icebergudf.spark.subquery;

import dev.icebergudf.spark.catalyst.Nodes;
import dev.icebergudf.spark.catalyst.Scala;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.DeduplicateRelations;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Option;

/**
 * Writes out each CTE that has an outer reference, as Spark's optimizer would later. Until then a
 * reference to it looks uncorrelated, so the other rewrites would pass over it.
 *
 * <pre>
 * WithCTE                            Limit
 * :- mine: Filter k = outer(p)   =>  +- Filter k = outer(p)
 * +- Limit
 *    +- CTERelationRef mine
 * </pre>
 */
final class CorrelatedCtes {
  private final Map<Long, LogicalPlan> definitions = new HashMap<>();

  private CorrelatedCtes() {}

  static LogicalPlan inline(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.CTE()) ? new CorrelatedCtes().rewrite(plan) : plan;
  }

  private LogicalPlan rewrite(LogicalPlan operator) {
    if (operator instanceof WithCTE with) {
      return rewriteDefinitions(with);
    }
    if (operator instanceof CTERelationRef reference) {
      LogicalPlan definition = definitions.get(reference.cteId());
      return definition == null ? reference : copyFor(reference, definition);
    }
    if (operator.subqueries().exists(this::readsDefinition)) {
      throw new UnsupportedSubqueryException(
          "a subquery of a subquery cannot read a WITH query that takes a column");
    }
    return operator.mapChildren(this::rewrite);
  }

  private LogicalPlan rewriteDefinitions(WithCTE with) {
    List<CTERelationDef> kept = new ArrayList<>();
    for (CTERelationDef original : Scala.list(with.cteDefs())) {
      CTERelationDef definition = (CTERelationDef) original.mapChildren(this::rewrite);
      if (Correlation.isCorrelated(definition) && !readsItself(definition)) {
        definitions.put(definition.id(), definition.child());
      } else {
        kept.add(definition);
      }
    }
    LogicalPlan query = rewrite(with.plan());
    return kept.isEmpty() ? query : new WithCTE(query, Scala.seq(kept));
  }

  private static boolean readsItself(CTERelationDef definition) {
    return definition.exists(operator -> operator.nodeName().equals("UnionLoop"));
  }

  private boolean readsDefinition(LogicalPlan plan) {
    return plan.exists(
        operator ->
            (operator instanceof CTERelationRef reference
                    && definitions.containsKey(reference.cteId()))
                || operator.subqueries().exists(this::readsDefinition));
  }

  /** Spark gives the right side of a join new column IDs wherever the left has the same. */
  private static LogicalPlan copyFor(CTERelationRef reference, LogicalPlan definition) {
    LogicalPlan selfJoin =
        new Join(definition, definition, Inner$.MODULE$, Option.empty(), JoinHint.NONE());
    LogicalPlan copy = DeduplicateRelations.apply(selfJoin).children().last();
    return Nodes.renamed(Scala.list(copy.output()), Scala.list(reference.output()), copy);
  }
}
