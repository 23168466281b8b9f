package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.ir.IrExpressions.ifExpression;
import static io.trino.sql.planner.ExpressionSymbolInliner.inlineSymbols;
import static io.trino.sql.planner.optimizations.QueryCardinalityUtil.isAtMostScalar;
import static java.util.stream.Collectors.partitioningBy;

import dev.icebergudf.trino.inliner.ir.NullGuard;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrExpressions;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.IsNull;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.planner.plan.AggregationNode;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.JoinType;
import io.trino.sql.planner.plan.LimitNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import io.trino.sql.planner.plan.SortNode;
import io.trino.sql.planner.plan.TopNNode;
import io.trino.sql.planner.plan.UnnestNode;
import io.trino.sql.planner.plan.WindowNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Enforces {@code return-null} for a table function whose argument is not a constant. Trino cannot
 * decorrelate a filter over an aggregate or an UNNEST. So the filter is left out where the body has
 * no rows anyway, and otherwise noted for {@link NullRowGuardHoisting}.
 *
 * <pre>
 * body    =&gt;    Filter argument IS NOT NULL
 *                 body
 * </pre>
 *
 * @param guards takes the filters that are added
 */
record NullRowGuard(PlanNodes nodes, Set<PlanNode> guards) {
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

  /** Takes the body, and the same rows with any columns that the arguments need. */
  PlanNode guard(PlanNode body, PlanNode withArguments, List<Expression> arguments) {
    Map<Boolean, List<Expression>> checks =
        arguments.stream()
            .filter(
                value ->
                    !(value instanceof Constant constant && constant.value() != null)
                        && !hasNoRowsOnNull(body, value))
            .map(value -> IrExpressions.not(nodes.ir().planner().getMetadata(), new IsNull(value)))
            .collect(
                partitioningBy(
                    check ->
                        Collections.disjoint(
                            SymbolsExtractor.extractUnique(check),
                            withArguments.getOutputSymbols())));
    PlanNode root = nodes.filter(withArguments, checks.getOrDefault(false, List.of()));
    List<Expression> ofOuterRow = checks.getOrDefault(true, List.of());
    return ofOuterRow.isEmpty() ? root : guard(root, IrUtils.and(ofOuterRow));
  }

  private PlanNode guard(PlanNode body, Expression guard) {
    return guardUnnest(body, guard)
        .orElseGet(
            () -> {
              PlanNode guarded = nodes.filter(body, List.of(guard));
              guards.add(guarded);
              return guarded;
            });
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
    NullGuard nulls = new NullGuard(nodes.ir());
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
}
