package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;

import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.planner.plan.ApplyNode;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.LimitNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import io.trino.sql.planner.plan.SortNode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Takes the LIMIT out of an EXISTS, where it changes nothing. Trino decorrelates a LIMIT only over
 * equalities of two columns, and an EXISTS with none over any condition.
 *
 * <pre>
 * Apply EXISTS                     Apply EXISTS
 *   input                            input
 *   Limit n, where n &gt; 0    =&gt;      Filter lower(k) = p
 *     Sort                             table
 *       Filter lower(k) = p
 *         table
 * </pre>
 */
final class ExistsLimits {
  private ExistsLimits() {}

  static PlanNode remove(ApplyNode exists) {
    return withoutLimit(exists.getSubquery())
        .map(subquery -> exists.replaceChildren(List.of(exists.getInput(), subquery)))
        .orElse(exists);
  }

  /** Empty if no LIMIT can go. */
  private static Optional<PlanNode> withoutLimit(PlanNode node) {
    if (node instanceof LimitNode limit && limit.getCount() > 0) {
      PlanNode source =
          limit.getSource() instanceof SortNode sort ? sort.getSource() : limit.getSource();
      return withoutLimit(source).or(() -> Optional.of(source));
    }
    return node instanceof ProjectNode
            || (node instanceof FilterNode filter && takesAllOrNone(filter))
        ? withoutLimit(node.getSources().getFirst())
            .map(source -> node.replaceChildren(List.of(source)))
        : Optional.empty();
  }

  /** Whether a filter reads only the outer row, as the guard of {@code return-null} does. */
  private static boolean takesAllOrNone(FilterNode filter) {
    return isDeterministic(filter.getPredicate())
        && Collections.disjoint(
            SymbolsExtractor.extractUnique(filter.getPredicate()), filter.getOutputSymbols());
  }
}
