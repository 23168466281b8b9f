package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;

import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.Parameters;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.Trees;
import dev.icebergudf.trino.inliner.internals.PlannedRows;
import dev.icebergudf.trino.inliner.ir.ArgumentBinder;
import dev.icebergudf.trino.inliner.ir.FailureHandling;
import dev.icebergudf.trino.inliner.ir.IrContext;
import dev.icebergudf.trino.inliner.ir.ScalarExpander;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Analysis.SubqueryAnalysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Fills the slots of a query call, from the rows that its arguments read. */
final class ArgumentPlanner {
  /** The most queries that the copies of one argument may add. Past that it becomes a column. */
  private static final int MAX_COPIED_QUERIES = 4;

  private final PlanningContext planning;
  private final QueryCall call;
  private final SubqueryAnalysis subqueries;
  private final List<Expression> attempts = new ArrayList<>();

  ArgumentPlanner(PlanningContext planning, QueryCall call, SubqueryAnalysis subqueries) {
    this.planning = planning;
    this.call = call;
    this.subqueries = subqueries;
  }

  /** Returns the rows, with any columns that the slots now refer to. */
  PlannedRows plan(PlannedRows input) {
    call.expansion().restart();
    PlannedRows rows = input;
    for (int parameter = 0; parameter < call.slots().size(); parameter++) {
      if (call.varies() && call.slots().get(parameter).constant().isEmpty()) {
        rows = plan(rows, parameter);
      }
    }
    return rows;
  }

  /** A scalar call's value, which first raises any failure that {@link #project} has put off. */
  Expression raiseOr(Expression result) {
    Expression value = result;
    for (Expression attempt : attempts.reversed()) {
      value = planning.failures(call).raiseOr(attempt, value);
    }
    return value;
  }

  private PlannedRows plan(PlannedRows input, int parameter) {
    ParameterSlot slot = call.slots().get(parameter);
    ParameterUses uses = ParameterUses.of(planning, call, slot);
    long queries = queries(slot.argument());
    if (queries > 0 && mayCopy(slot, uses, queries) && isUncorrelated(slot.argument(), input)) {
      PlanningState.Place place = planning.state().place;
      slot.fill(
          new ParameterSlot.AtEachUse(
              rows -> planning.state().at(place, () -> planAlone(rows, parameter)), queries));
      return input;
    }
    ParameterSlot.Planned planned = translate(input, parameter);
    if (shouldProject(planned, uses)) {
      planned = project(planned);
    }
    if (!slot.takesColumns() && !SymbolsExtractor.extractUnique(planned.expression()).isEmpty()) {
      throw call.expansion()
          .refusal(
              "its body uses a parameter in an outer join's condition or a row pattern, where Trino"
                  + " takes no column of an outer query");
    }
    call.expansion().spendNodes(uses.count() * IrContext.size(planned.expression()));
    slot.fill(new ParameterSlot.InPlace(planned.expression()));
    return planned.rows();
  }

  /**
   * Trino decorrelates more shapes on a column than on an expression, so an argument over the rows
   * at hand becomes a column, unless that could fail on a row where the body does not need it.
   */
  private boolean shouldProject(ParameterSlot.Planned argument, ParameterUses uses) {
    Expression value = argument.expression();
    if (!isDeterministic(value)) {
      return true;
    }
    Set<Symbol> symbols = SymbolsExtractor.extractUnique(value);
    return !(value instanceof Reference)
        && !symbols.isEmpty()
        && argument.rows().root().getOutputSymbols().containsAll(symbols)
        && (uses.isNeeded()
            || !planning.ir().mayFail(value)
            || (uses.count() - 1) * IrContext.size(value) > ArgumentBinder.MAX_COPIED_NODES);
  }

  /**
   * A column is computed for every row, even one on which a CASE skips the call. So there a failure
   * is put off until the call's value is read.
   *
   * <pre>
   * IF(c, f(1 / n))    =&gt;    Project IF(c, IF(attempt failed, fail(...), body))
   *                            the body's subqueries, which read argument
   *                              Project argument := the attempt's value
   *                                Project attempt := catch(1 / n)
   * </pre>
   */
  private ParameterSlot.Planned project(ParameterSlot.Planned argument) {
    if (call.place() != QueryCall.Place.EXPRESSION
        || !planning.state().place.guarded()
        || !planning.ir().mayFail(argument.expression())) {
      return planning.project(argument.rows(), "argument", argument.expression());
    }
    ParameterSlot.Planned attempt =
        planning.project(
            argument.rows(), "attempt", planning.failures(call).attempt(argument.expression()));
    attempts.add(attempt.expression());
    return planning.project(
        attempt.rows(), "argument", FailureHandling.valueOf(attempt.expression()));
  }

  /**
   * Whether a lookup may be planned at each use of its parameter. With no bound on that, nested
   * calls would multiply the plan at each level.
   */
  private static boolean mayCopy(ParameterSlot slot, ParameterUses uses, long queries) {
    return uses.takesSubquery()
        && (queries == 1
            || !slot.takesColumns()
            || (uses.count() - 1) * queries <= MAX_COPIED_QUERIES);
  }

  /** How many subqueries and query calls an argument adds to the plan, with their copies. */
  private long queries(Node node) {
    ParameterSlot slot = Parameters.slotOf(planning.analysis(), node);
    if (slot != null) {
      return slot.value() instanceof ParameterSlot.AtEachUse lookup ? lookup.queries() : 0;
    }
    QueryCall inner = planning.calls().at(node);
    if (inner == null) {
      return (node instanceof Query ? 1 : 0)
          + node.getChildren().stream().mapToLong(this::queries).sum();
    }
    long total = 1;
    for (ParameterSlot each : inner.slots()) {
      ParameterUses uses = ParameterUses.of(planning, inner, each);
      long queries = queries(each.argument());
      total += mayCopy(each, uses, queries) ? uses.count() * queries : queries;
    }
    return total;
  }

  private boolean isUncorrelated(io.trino.sql.tree.Expression argument, PlannedRows rows) {
    Analysis analysis = planning.analysis();
    return Trees.isDeterministic(analysis, argument)
        && Trees.firstAggregate(analysis, argument).isEmpty()
        && planning
            .freeNames(argument, call.scope())
            .allMatch(
                name ->
                    Parameters.slotOf(analysis, name) != null
                        && planning.symbolsOf(name, rows).isEmpty());
  }

  /** Plans an argument that reads no column beside rows of the body, whose names it cannot see. */
  private ParameterSlot.Planned planAlone(PlannedRows rows, int parameter) {
    call.expansion().spendBody();

    ParameterSlot.Planned planned =
        translate(
            planning.trino().rows(rows.root(), Scope.create(), List.of(), Optional.empty()),
            parameter);
    call.expansion()
        .spendNodes(
            Trees.size(call.slots().get(parameter).argument())
                + IrContext.size(planned.expression()));
    return new ParameterSlot.Planned(rows.withRoot(planned.rows().root()), planned.expression());
  }

  private ParameterSlot.Planned translate(PlannedRows input, int parameter) {
    io.trino.sql.tree.Expression argument = call.slots().get(parameter).argument();
    PlannedRows rows = planning.trino().handleSubqueries(input, argument, subqueries);
    Expression value =
        call.coercions()
            .value(
                planning.ir(),
                parameter,
                new ScalarExpander(planning.ir())
                    .withoutLets(rows.translations().rewrite(argument)));
    return new ParameterSlot.Planned(rows, planning.ir().fold(value));
  }
}
