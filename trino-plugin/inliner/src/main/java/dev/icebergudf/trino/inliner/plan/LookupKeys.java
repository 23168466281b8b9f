package dev.icebergudf.trino.inliner.plan;

import static io.trino.spi.function.OperatorType.EQUAL;
import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;

import dev.icebergudf.trino.inliner.shim.BinaryComparison;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.CorrelatedJoinNode;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.LimitNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.TopNNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes columns of the keys of a newest-row or top-N lookup, since Trino decorrelates a LIMIT only
 * over equalities of two columns.
 *
 * <pre>
 * CorrelatedJoin                           CorrelatedJoin
 *   input                                    Project b := lower(p)
 *   Limit                            =&gt;        input
 *     Filter lower(k) = lower(p) AND c       Limit
 *       table                                  Filter a = b
 *                                                Project a := lower(k)
 *                                                  Filter c
 *                                                    table
 * </pre>
 */
final class LookupKeys {
  private final PlanNodes nodes;
  private final CorrelatedJoinNode join;
  private final Map<Symbol, Expression> outerKeys = new LinkedHashMap<>();

  private LookupKeys(PlanNodes nodes, CorrelatedJoinNode join) {
    this.nodes = nodes;
    this.join = join;
  }

  /** Takes a correlated join, which may be under projections. */
  static PlanNode project(PlanNodes nodes, PlanNode node) {
    return node instanceof CorrelatedJoinNode join
        ? new LookupKeys(nodes, join).project()
        : node.replaceChildren(List.of(project(nodes, node.getSources().getFirst())));
  }

  private PlanNode project() {
    return rewrite(join.getSubquery(), false)
        .map(
            subquery ->
                new CorrelatedJoinNode(
                    join.getId(),
                    nodes.withColumns(join.getInput(), outerKeys),
                    subquery,
                    Stream.concat(join.getCorrelation().stream(), outerKeys.keySet().stream())
                        .toList(),
                    join.getType(),
                    join.getFilter(),
                    join.getOriginSubquery()))
        .orElse(join);
  }

  /** Empty if there is nothing to change. */
  private Optional<PlanNode> rewrite(PlanNode node, boolean underLimit) {
    if (node.getSources().size() != 1) {
      return Optional.empty();
    }
    Optional<PlanNode> here =
        underLimit && node instanceof FilterNode filter ? rewrite(filter) : Optional.empty();
    boolean limits = underLimit || node instanceof LimitNode || node instanceof TopNNode;
    return here.or(
        () ->
            rewrite(node.getSources().getFirst(), limits)
                .map(source -> node.replaceChildren(List.of(source))));
  }

  private Optional<PlanNode> rewrite(FilterNode filter) {
    List<Symbol> columns = filter.getOutputSymbols();
    Map<Symbol, Expression> innerKeys = new LinkedHashMap<>();
    List<Expression> local = new ArrayList<>();
    List<Expression> correlated = new ArrayList<>();
    for (Expression term : IrUtils.extractConjuncts(filter.getPredicate())) {
      if (Collections.disjoint(SymbolsExtractor.extractUnique(term), join.getCorrelation())) {
        local.add(term);
      } else {
        correlated.add(
            asKeys(term, columns)
                .map(
                    keys ->
                        new BinaryComparison(
                            EQUAL, column(keys.left(), innerKeys), column(keys.right(), outerKeys)))
                .map(keys -> TrinoRelease.comparison(nodes.ir().planner(), keys))
                .orElse(term));
      }
    }
    if (innerKeys.isEmpty() && outerKeys.isEmpty()) {
      return Optional.empty();
    }
    // The local terms go first, since one may keep a key from failing.
    PlanNode keyed = nodes.withColumns(nodes.filter(filter.getSource(), local), innerKeys);
    return Optional.of(
        nodes.project(nodes.filter(keyed, correlated), Assignments.identity(columns)));
  }

  /** An equality whose left side reads only these columns, and whose right only the outer row. */
  private Optional<BinaryComparison> asKeys(Expression term, List<Symbol> columns) {
    return TrinoRelease.asComparison(term).stream()
        .filter(sides -> sides.operator() == EQUAL && isDeterministic(term))
        .flatMap(
            sides ->
                Stream.of(
                    sides,
                    new BinaryComparison(
                        EQUAL, /* left= */ sides.right(), /* right= */ sides.left())))
        .filter(
            sides ->
                readsOnly(sides.left(), columns) && readsOnly(sides.right(), join.getCorrelation()))
        .findFirst();
  }

  private static boolean readsOnly(Expression value, List<Symbol> columns) {
    Set<Symbol> read = SymbolsExtractor.extractUnique(value);
    return !read.isEmpty() && columns.containsAll(read);
  }

  private Expression column(Expression key, Map<Symbol, Expression> added) {
    if (key instanceof Reference) {
      return key;
    }
    Symbol column = nodes.ir().symbols().newSymbol("key", key.type());
    added.put(column, key);
    return column.toSymbolReference();
  }
}
