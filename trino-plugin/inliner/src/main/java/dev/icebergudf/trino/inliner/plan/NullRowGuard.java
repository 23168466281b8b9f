package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.ir.IrExpressions.ifExpression;
import static io.trino.sql.planner.ExpressionSymbolInliner.inlineSymbols;
import static io.trino.sql.planner.optimizations.QueryCardinalityUtil.isAtMostScalar;
import static java.util.stream.Collectors.partitioningBy;

import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.Slot;
import dev.icebergudf.trino.inliner.internals.Rows;
import dev.icebergudf.trino.inliner.ir.NullGuard;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Booleans;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrExpressions;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.IsNull;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.planner.plan.AggregationNode;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.CorrelatedJoinNode;
import io.trino.sql.planner.plan.EnforceSingleRowNode;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.JoinType;
import io.trino.sql.planner.plan.LimitNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import io.trino.sql.planner.plan.SortNode;
import io.trino.sql.planner.plan.TopNNode;
import io.trino.sql.planner.plan.UnnestNode;
import io.trino.sql.planner.plan.WindowNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Enforces {@code return-null} for a table function whose argument is not a constant. The plain way
 * is a filter over the body, but Trino cannot decorrelate one over an aggregate or an UNNEST. So
 * the filter is left out where the body has no rows anyway, and moved out of a correlated join.
 */
record NullRowGuard(Planning planning) {
  /** Nodes that give no rows when their source has none. */
  private static final Set<Class<? extends PlanNode>> ADDING_NO_ROWS =
      Set.of(
          FilterNode.class,
          ProjectNode.class,
          UnnestNode.class,
          LimitNode.class,
          TopNNode.class,
          SortNode.class,
          WindowNode.class);

  /** The values of a call's arguments, and the rows that have what they read. */
  record Arguments(Rows rows, List<Expression> values) {}

  /** A plan from which a guard was taken. */
  private record Unguarded(PlanNode plan, Expression guard, boolean atMostOneRow) {}

  static Arguments arguments(Rows input, QueryCall call) {
    Rows rows = input;
    List<Expression> values = new ArrayList<>();
    for (Slot slot : call.slots()) {
      Slot.Planned planned =
          switch (slot.value()) {
            case Slot.InPlace value -> new Slot.Planned(rows, value.expression());
            case Slot.AtEachUse lookup -> lookup.plan().apply(rows);
          };
      rows = planned.rows();
      values.add(planned.expression());
    }
    return new Arguments(rows, values);
  }

  PlanNode guard(PlanNode body, QueryCall call) {
    Arguments arguments =
        arguments(planning.trino().rows(body, Scope.create(), List.of(), Optional.empty()), call);
    PlanNode root = arguments.rows().root();
    Map<Boolean, List<Expression>> checks =
        arguments.values().stream()
            .filter(
                value ->
                    !(value instanceof Constant constant && constant.value() != null)
                        && !hasNoRowsOnNull(body, value))
            .map(
                value ->
                    IrExpressions.not(planning.ir().planner().getMetadata(), new IsNull(value)))
            .collect(
                partitioningBy(
                    check ->
                        Collections.disjoint(
                            SymbolsExtractor.extractUnique(check),
                            arguments.rows().root().getOutputSymbols())));
    root = filter(root, checks.getOrDefault(false, List.of()));
    PlanNode guarded = filter(root, checks.getOrDefault(true, List.of()));
    if (guarded != root) {
      planning.state().guards.add(guarded);
    }
    return guarded;
  }

  /** The same join, with a guard at the top of its subquery applied to the outer rows instead. */
  PlanNode hoist(CorrelatedJoinNode join) {
    Unguarded found = unguard(join.getSubquery()).orElse(null);
    if (found == null
        || !join.getInput()
            .getOutputSymbols()
            .containsAll(SymbolsExtractor.extractUnique(found.guard()))) {
      return join;
    }
    boolean scalar = join.getSubquery() instanceof EnforceSingleRowNode;
    if (join.getType() == JoinType.INNER && !scalar) {
      return with(
          join, filter(join.getInput(), List.of(found.guard())), found.plan(), join.getFilter());
    }
    if (found.atMostOneRow()
        && join.getFilter().equals(Booleans.TRUE)
        && join.getType() != JoinType.RIGHT
        && join.getType() != JoinType.FULL) {
      return withNulls(join, found);
    }
    return join.getType() == JoinType.LEFT && !scalar
        ? with(
            join,
            join.getInput(),
            found.plan(),
            IrUtils.combineConjuncts(join.getFilter(), found.guard()))
        : join;
  }

  /** One row of nulls is what an outer join, or a scalar subquery, makes of no row. */
  private PlanNode withNulls(CorrelatedJoinNode join, Unguarded found) {
    Assignments.Builder inside = Assignments.builder();
    Assignments.Builder outside =
        Assignments.builder().putIdentities(join.getInput().getOutputSymbols());
    for (Symbol column : found.plan().getOutputSymbols()) {
      Symbol unguarded = planning.ir().symbols().newSymbol(column);
      inside.put(unguarded, column.toSymbolReference());
      outside.put(
          column,
          ifExpression(
              found.guard(), unguarded.toSymbolReference(), new Constant(column.type(), null)));
    }
    PlanNode subquery = new ProjectNode(planning.trino().nextId(), found.plan(), inside.build());
    return new ProjectNode(
        planning.trino().nextId(),
        with(join, join.getInput(), subquery, join.getFilter()),
        outside.build());
  }

  private Optional<Unguarded> unguard(PlanNode node) {
    if (node instanceof FilterNode filter && planning.state().guards.contains(node)) {
      return Optional.of(
          new Unguarded(
              filter.getSource(), filter.getPredicate(), isAtMostScalar(filter.getSource())));
    }
    if (node instanceof ProjectNode
        || node instanceof FilterNode
        || node instanceof EnforceSingleRowNode) {
      return unguard(node.getSources().getFirst())
          .map(
              found ->
                  new Unguarded(
                      node.replaceChildren(List.of(found.plan())),
                      found.guard(),
                      found.atMostOneRow()));
    }
    return Optional.empty();
  }

  /** False wherever that is not certain. */
  private boolean hasNoRowsOnNull(PlanNode node, Expression value) {
    NullGuard nulls = new NullGuard(planning.ir());
    boolean here =
        switch (node) {
          case FilterNode filter ->
              IrUtils.extractConjuncts(filter.getPredicate()).stream()
                  .anyMatch(term -> nulls.propagatesNull(value, term));
          case UnnestNode unnest ->
              unnest.getJoinType() == JoinType.INNER
                  && unnest.getMappings().stream()
                      .allMatch(
                          mapping ->
                              nulls.propagatesNull(
                                  value, definition(unnest.getSource(), mapping.getInput())));
          default -> false;
        };
    boolean emptyStaysEmpty =
        ADDING_NO_ROWS.contains(node.getClass())
            || (node instanceof AggregationNode aggregation && !aggregation.hasEmptyGroupingSet());
    return here || (emptyStaysEmpty && hasNoRowsOnNull(node.getSources().getFirst(), value));
  }

  /** What a column is computed as, in the projections at the top of a plan. */
  private static Expression definition(PlanNode node, Symbol column) {
    if (!(node instanceof ProjectNode project) || project.getAssignments().get(column) == null) {
      return column.toSymbolReference();
    }
    return inlineSymbols(
        each -> definition(project.getSource(), each), project.getAssignments().get(column));
  }

  private PlanNode filter(PlanNode source, List<Expression> conditions) {
    return conditions.isEmpty()
        ? source
        : new FilterNode(planning.trino().nextId(), source, IrUtils.and(conditions));
  }

  private static PlanNode with(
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
