package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.ir.IrExpressions.ifExpression;
import static io.trino.sql.planner.optimizations.QueryCardinalityUtil.isAtMostScalar;

import io.trino.sql.ir.Booleans;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.CorrelatedJoinNode;
import io.trino.sql.planner.plan.EnforceSingleRowNode;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Moves a {@link NullRowGuard} from the top of a correlated subquery to the outer rows, since Trino
 * cannot decorrelate a filter over an aggregate.
 *
 * @param guards the filters that are such guards
 */
record NullRowGuardHoisting(PlanNodes nodes, Set<PlanNode> guards) {
  /** A plan from which a guard was taken. */
  private record Unguarded(PlanNode plan, Expression guard, boolean atMostOneRow) {
    Unguarded under(PlanNode parent) {
      return new Unguarded(parent.replaceChildren(List.of(plan)), guard, atMostOneRow);
    }
  }

  /** The same join, with a guard at the top of its subquery applied to the outer rows instead. */
  PlanNode hoist(CorrelatedJoinNode join) {
    return tryHoist(join).orElse(join);
  }

  private Optional<PlanNode> tryHoist(CorrelatedJoinNode join) {
    if (join.getSubquery() instanceof ProjectNode row
        && row.getSource() instanceof EnforceSingleRowNode) {
      return belowRow(join, row);
    }
    return switch (join.getSubquery()) {
      case EnforceSingleRowNode scalar ->
          unguard(scalar.getSource(), join)
              .filter(Unguarded::atMostOneRow)
              .map(found -> withNulls(join, found.under(scalar)));
      default -> unguard(join.getSubquery(), join).flatMap(found -> ofLateral(join, found));
    };
  }

  /**
   * A scalar subquery of several columns makes a row of them, even where they are all null.
   *
   * <pre>
   * CorrelatedJoin                 Project ROW(a, b)
   *   input                  =&gt;      CorrelatedJoin, which is then hoisted
   *   Project ROW(a, b)                input
   *     EnforceSingleRow               EnforceSingleRow
   * </pre>
   */
  private Optional<PlanNode> belowRow(CorrelatedJoinNode join, ProjectNode row) {
    Assignments assignments =
        Assignments.builder()
            .putIdentities(join.getInput().getOutputSymbols())
            .putAll(row.getAssignments())
            .build();
    return tryHoist(with(join, join.getInput(), row.getSource(), join.getFilter()))
        .map(hoisted -> nodes.project(hoisted, assignments));
  }

  /**
   * An inner join drops the outer row, and a left join finds it no match.
   *
   * <pre>
   * CorrelatedJoin INNER           CorrelatedJoin INNER
   *   input                  =&gt;      Filter guard
   *   Filter guard                     input
   *     body                         body
   *
   * CorrelatedJoin LEFT ON c       CorrelatedJoin LEFT ON c AND guard
   *   input                  =&gt;      input
   *   Filter guard                   body
   *     body
   * </pre>
   */
  private Optional<PlanNode> ofLateral(CorrelatedJoinNode join, Unguarded found) {
    PlanNode input = join.getInput();
    Expression on = join.getFilter();
    return switch (join.getType()) {
      case INNER ->
          Optional.of(with(join, nodes.filter(input, List.of(found.guard())), found.plan(), on));
      case LEFT ->
          Optional.of(
              found.atMostOneRow() && on.equals(Booleans.TRUE)
                  ? withNulls(join, found)
                  : with(join, input, found.plan(), IrUtils.combineConjuncts(on, found.guard())));
      case RIGHT, FULL -> Optional.empty();
    };
  }

  /**
   * One row of nulls is what a left join, or a scalar subquery, makes of no row.
   *
   * <pre>
   * CorrelatedJoin                 Project a := IF(guard, a')
   *   input                  =&gt;      CorrelatedJoin
   *   Filter guard                     input
   *     body, of at most one row       Project a' := a
   *                                      body
   * </pre>
   */
  private PlanNode withNulls(CorrelatedJoinNode join, Unguarded found) {
    Assignments.Builder inside = Assignments.builder();
    Assignments.Builder outside =
        Assignments.builder().putIdentities(join.getInput().getOutputSymbols());
    for (Symbol column : found.plan().getOutputSymbols()) {
      Symbol unguarded = nodes.ir().symbols().newSymbol(column);
      inside.put(unguarded, column.toSymbolReference());
      outside.put(
          column,
          ifExpression(
              found.guard(), unguarded.toSymbolReference(), new Constant(column.type(), null)));
    }
    PlanNode subquery = nodes.project(found.plan(), inside.build());
    return nodes.project(with(join, join.getInput(), subquery, join.getFilter()), outside.build());
  }

  /** Takes out a guard that reads only the join's input, from below filters and projections. */
  private Optional<Unguarded> unguard(PlanNode node, CorrelatedJoinNode join) {
    if (node instanceof FilterNode filter && guards.contains(node)) {
      Expression guard = filter.getPredicate();
      return join.getInput().getOutputSymbols().containsAll(SymbolsExtractor.extractUnique(guard))
          ? Optional.of(
              new Unguarded(filter.getSource(), guard, isAtMostScalar(filter.getSource())))
          : Optional.empty();
    }
    return node instanceof ProjectNode || node instanceof FilterNode
        ? unguard(node.getSources().getFirst(), join).map(found -> found.under(node))
        : Optional.empty();
  }

  private static CorrelatedJoinNode with(
      CorrelatedJoinNode join, PlanNode input, PlanNode subquery, Expression filter) {
    return new CorrelatedJoinNode(
        join.getId(),
        input,
        subquery,
        join.getCorrelation(),
        join.getType(),
        filter,
        join.getOriginSubquery());
  }
}
