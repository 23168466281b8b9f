package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.Parameters;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.QueryCalls;
import dev.icebergudf.trino.inliner.contract.Expansion;
import dev.icebergudf.trino.inliner.internals.PlannedRelation;
import dev.icebergudf.trino.inliner.internals.PlannedRows;
import dev.icebergudf.trino.inliner.internals.SubqueryPlannerAccess;
import dev.icebergudf.trino.inliner.ir.FailureHandling;
import dev.icebergudf.trino.inliner.ir.IrContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.planner.plan.CorrelatedJoinNode;
import io.trino.sql.planner.plan.JoinType;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.tree.Node;
import io.trino.sql.util.AstUtils;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of Trino's planners, at work on a statement that has {@linkplain QueryCall query calls}. */
record PlanningContext(
    SubqueryPlannerAccess trino,
    Analysis analysis,
    QueryCalls calls,
    PlanningState state,
    IrContext ir) {
  /** Null for a statement that has no such call. */
  static @Nullable PlanningContext of(SubqueryPlannerAccess trino) {
    Analysis analysis = trino.analysis();
    QueryCalls calls = QueryCalls.in(analysis);
    return calls == null
        ? null
        : new PlanningContext(
            trino,
            analysis,
            calls,
            PlanningState.of(calls),
            new IrContext(trino.context(), trino.session(), trino.symbols()));
  }

  PlannedRows rowsOf(PlannedRelation relation) {
    return trino.rows(relation.root(), relation.scope(), relation.columns(), relation.outer());
  }

  FailureHandling failures(QueryCall call) {
    return new FailureHandling(ir, call.catalog());
  }

  /** Joins each row of an input to the rows that a table call gives for it. */
  PlanNode lateralJoin(
      QueryCall call, PlanNode input, PlanNode body, JoinType type, Expression filter) {
    return reshape(
        new CorrelatedJoinNode(
            trino.nextId(), input, body, input.getOutputSymbols(), type, filter, call.site()));
  }

  /**
   * Puts a new correlated join into a shape that Trino can turn into a plain one, if it has one.
   */
  PlanNode reshape(CorrelatedJoinNode join) {
    return LookupKeys.project(nodes(), new NullRowGuardHoisting(nodes(), state.guards).hoist(join));
  }

  PlanNodes nodes() {
    return new PlanNodes(ir, trino::nextId);
  }

  /** Adds a column to some rows. */
  ParameterSlot.Planned project(PlannedRows rows, String name, Expression value) {
    Symbol column = ir.symbols().newSymbol(name, value.type());
    return new ParameterSlot.Planned(
        rows.withRoot(nodes().withColumns(rows.root(), Map.of(column, value))),
        column.toSymbolReference());
  }

  /** Plans a body. Whatever fails in it is reported as a failure of the callee. */
  <T> T inBody(QueryCall call, QueryCall.Body body, Supplier<T> step) {
    Expansion expansion = call.expansion();
    expansion.spendBody();
    expansion.spendNodes(body.size());
    CorrelationFailures.blame(AstUtils.preOrder(body.tree()), call);
    CorrelationFailures.blameSite(call);
    try {
      return state.at(new PlanningState.Place(Optional.of(call), state.place.guarded()), step);
    } catch (RuntimeException e) {
      throw expansion.failure(e);
    }
  }

  /** The names in an expression that it does not define itself: columns, and parameters. */
  Stream<io.trino.sql.tree.Expression> freeNames(Node node, Scope scope) {
    if (node instanceof io.trino.sql.tree.Expression name && analysis.isColumnReference(name)) {
      return analysis.getResolvedField(name).getScope().hasOuterParent(scope)
          ? Stream.empty()
          : Stream.of(name);
    }
    return node.getChildren().stream().flatMap(child -> freeNames(child, scope));
  }

  /** The free names in those arguments of a call that are not constants. */
  List<io.trino.sql.tree.Expression> freeNames(QueryCall call) {
    return call.slots().stream()
        .filter(slot -> slot.constant().isEmpty())
        .flatMap(slot -> freeNames(slot.argument(), call.scope()))
        .toList();
  }

  /** The symbols that a free name stands for. */
  Set<Symbol> symbolsOf(io.trino.sql.tree.Expression name, PlannedRows rows) {
    ParameterSlot slot = Parameters.slotOf(analysis, name);
    return slot != null && slot.value() instanceof ParameterSlot.AtEachUse
        ? Set.of()
        : SymbolsExtractor.extractUnique(rows.translations().rewrite(name));
  }
}
