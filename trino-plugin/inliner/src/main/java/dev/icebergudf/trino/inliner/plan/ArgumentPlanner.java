package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.planner.DeterminismEvaluator.isDeterministic;

import dev.icebergudf.trino.inliner.body.Parameters;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.body.Slot;
import dev.icebergudf.trino.inliner.body.Trees;
import dev.icebergudf.trino.inliner.internals.Rows;
import dev.icebergudf.trino.inliner.ir.IrContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Analysis.SubqueryAnalysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.Reference;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolsExtractor;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.util.AstUtils;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Fills the slots of a query call, from the rows that its arguments read. */
record ArgumentPlanner(Planning planning, QueryCall call, SubqueryAnalysis subqueries) {
  /** Returns the rows, with any columns that the slots now refer to. */
  Rows plan(Rows input) {
    call.expansion().restart();
    Rows rows = input;
    for (int parameter = 0; parameter < call.slots().size(); parameter++) {
      if (call.varies() && call.slots().get(parameter).constant().isEmpty()) {
        rows = plan(rows, parameter);
      }
    }
    return rows;
  }

  private Rows plan(Rows input, int parameter) {
    Slot slot = call.slots().get(parameter);
    SlotUses uses = SlotUses.of(planning, call, slot);
    if (uses.takesSubquery() && isUncorrelatedLookup(slot.argument(), input)) {
      slot.fill(new Slot.AtEachUse(rows -> planAlone(rows, parameter)));
      return input;
    }
    Slot.Planned planned = translate(input, parameter);
    if (shouldProject(planned, uses)) {
      planned = planning.project(planned.rows(), "argument", planned.expression());
    }
    if (!slot.takesColumns() && !SymbolsExtractor.extractUnique(planned.expression()).isEmpty()) {
      throw call.expansion()
          .refusal(
              "its body uses a parameter in an outer join's condition or a row pattern, where Trino"
                  + " takes no column of an outer query");
    }
    call.expansion().spendNodes(uses.count() * IrContext.size(planned.expression()));
    slot.fill(new Slot.InPlace(planned.expression()));
    return planned.rows();
  }

  /**
   * Trino decorrelates more shapes on a column than on an expression, so an argument over the rows
   * at hand becomes a column, unless that could fail on a row where the body does not need it.
   */
  private boolean shouldProject(Slot.Planned argument, SlotUses uses) {
    Expression value = argument.expression();
    if (!isDeterministic(value)) {
      return true;
    }
    Set<Symbol> symbols = SymbolsExtractor.extractUnique(value);
    return !(value instanceof Reference)
        && !symbols.isEmpty()
        && argument.rows().root().getOutputSymbols().containsAll(symbols)
        && (uses.isNeeded() || !planning.ir().mayFail(value));
  }

  private boolean isUncorrelatedLookup(io.trino.sql.tree.Expression argument, Rows rows) {
    Analysis analysis = planning.analysis();
    return AstUtils.preOrder(argument).anyMatch(this::needsSubquery)
        && Trees.isDeterministic(analysis, argument)
        && Trees.firstAggregate(analysis, argument).isEmpty()
        && planning
            .freeNames(argument, call.scope())
            .allMatch(
                name ->
                    Parameters.slotOf(analysis, name) != null
                        && planning.symbolsOf(name, rows).isEmpty());
  }

  private boolean needsSubquery(Node node) {
    Slot slot = Parameters.slotOf(planning.analysis(), node);
    return node instanceof Query
        || planning.calls().at(node) != null
        || (slot != null && slot.value() instanceof Slot.AtEachUse);
  }

  /** Plans an argument that reads no column beside rows of the body, whose names it cannot see. */
  private Slot.Planned planAlone(Rows rows, int parameter) {
    call.expansion().spendBody();

    Slot.Planned planned =
        translate(
            planning.trino().rows(rows.root(), Scope.create(), List.of(), Optional.empty()),
            parameter);
    call.expansion()
        .spendNodes(
            Trees.size(call.slots().get(parameter).argument())
                + IrContext.size(planned.expression()));
    return new Slot.Planned(rows.withRoot(planned.rows().root()), planned.expression());
  }

  private Slot.Planned translate(Rows input, int parameter) {
    io.trino.sql.tree.Expression argument = call.slots().get(parameter).argument();
    Rows rows = planning.trino().handleSubqueries(input, argument, subqueries);
    Expression value =
        call.passing().value(planning.ir(), parameter, rows.translations().rewrite(argument));
    return new Slot.Planned(rows, planning.ir().fold(value));
  }
}
