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
  private record Unguarded(PlanNode plan, Expression guard, boolean atMostOneRow) {
    Unguarded under(PlanNode parent) {
      return new Unguarded(parent.replaceChildren(List.of(plan)), guard, atMostOneRow);
    }
  }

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
    root = planning.filter(root, checks.getOrDefault(false, List.of()));
    List<Expression> ofOuterRow = checks.getOrDefault(true, List.of());
    return ofOuterRow.isEmpty() ? root : guard(root, IrUtils.and(ofOuterRow));
  }

  private PlanNode guard(PlanNode body, Expression guard) {
    return guardUnnest(body, guard)
        .orElseGet(
            () -> {
              PlanNode guarded = planning.filter(body, List.of(guard));
              planning.state().guards.add(guarded);
              return guarded;
            });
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
        .map(hoisted -> new ProjectNode(planning.trino().nextId(), hoisted, assignments));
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
          Optional.of(with(join, planning.filter(input, List.of(found.guard())), found.plan(), on));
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

  /** Takes out a guard that reads only the join's input, from below filters and projections. */
  private Optional<Unguarded> unguard(PlanNode node, CorrelatedJoinNode join) {
    if (node instanceof FilterNode filter && planning.state().guards.contains(node)) {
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

  /**
   * Trino decorrelates an UNNEST of a column only if no filter is above it, nor in its join.
   *
   * <pre>
   * Filter guard                   ...
   *   ...                    =&gt;      Unnest xs
   *     Unnest xs                      Project xs := IF(guard, f(column))
   *       Project xs := f(column)
   * </pre>
   */
  private Optional<PlanNode> guardUnnest(PlanNode node, Expression guard) {
    if (node instanceof UnnestNode unnest
        && unnest.getJoinType() == JoinType.INNER
        && unnest.getSource() instanceof ProjectNode source
        && isAtMostScalar(source)) {
      List<Symbol> inputs =
          unnest.getMappings().stream().map(UnnestNode.Mapping::getInput).toList();
      if (inputs.stream()
          .allMatch(input -> SymbolsExtractor.extractUnique(definition(source, input)).isEmpty())) {
        return Optional.empty();
      }
      Assignments.Builder assignments = Assignments.builder();
      for (Symbol column : source.getOutputSymbols()) {
        Expression value = source.getAssignments().get(column);
        assignments.put(
            column,
            inputs.contains(column)
                ? ifExpression(guard, value, new Constant(column.type(), null))
                : value);
      }
      return Optional.of(
          unnest.replaceChildren(
              List.of(new ProjectNode(source.getId(), source.getSource(), assignments.build()))));
    }
    return addsNoRows(node)
        ? guardUnnest(node.getSources().getFirst(), guard)
            .map(source -> node.replaceChildren(List.of(source)))
        : Optional.empty();
  }

  private static boolean addsNoRows(PlanNode node) {
    return ADDING_NO_ROWS.contains(node.getClass())
        || (node instanceof AggregationNode aggregation && !aggregation.hasEmptyGroupingSet());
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
    return here || (addsNoRows(node) && hasNoRowsOnNull(node.getSources().getFirst(), value));
  }

  /** What a column is computed as, in the projections at the top of a plan. */
  private static Expression definition(PlanNode node, Symbol column) {
    if (!(node instanceof ProjectNode project) || project.getAssignments().get(column) == null) {
      return column.toSymbolReference();
    }
    return inlineSymbols(
        each -> definition(project.getSource(), each), project.getAssignments().get(column));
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
