package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.planner.ScopeAware.scopeAwareKey;

import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.Parameters;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.internals.PlannedRows;
import dev.icebergudf.trino.inliner.internals.SubqueryPlannerAccess;
import dev.icebergudf.trino.inliner.ir.NullGuard;
import io.trino.spi.type.Type;
import io.trino.sql.analyzer.Analysis.SubqueryAnalysis;
import io.trino.sql.ir.Constant;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.ScopeAware;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Plans the query calls in an expression, just before Trino plans the expression's subqueries. A
 * body's subqueries are planned over the caller's rows, so a call adds no level of correlation.
 *
 * <pre>
 * Project f(c) + 1          Project coalesce(found, 0) + 1
 *   input             =&gt;      CorrelatedJoin
 *                               input
 *                               found := SELECT ... WHERE k = c
 * </pre>
 */
public record ScalarCallPlanner(PlanningContext planning, SubqueryAnalysis subqueries) {
  /** Takes and returns Trino's {@code PlanBuilder}. */
  public static Object planCalls(
      SubqueryPlannerAccess trino, Object builder, Node expression, SubqueryAnalysis subqueries) {
    PlanningContext planning = PlanningContext.of(trino);
    return planning == null
        ? builder
        : new ScalarCallPlanner(planning, subqueries)
            .walk(PlannedRows.of(builder), expression)
            .toPlanBuilder();
  }

  private PlannedRows walk(PlannedRows input, Node node) {
    if (node instanceof io.trino.sql.tree.Expression expression
        && input.translations().canTranslate(expression)) {
      return input;
    }
    if (node instanceof Query query) {
      return new OuterArguments(planning).plan(input, query);
    }
    QueryCall call = planning.calls().at(node);
    ParameterSlot slot = Parameters.slotOf(planning.analysis(), node);
    if (call == null && slot == null) {
      PlannedRows rows = input;
      List<? extends Node> children = node.getChildren();
      for (int i = 0; i < children.size(); i++) {
        Node child = children.get(i);
        rows =
            ParameterUses.guards(planning, node, i) ? walkGuarded(rows, child) : walk(rows, child);
      }
      CorrelationFailures.blameOperands(planning, node);
      return rows;
    }
    if (PlannedValues.find(planning.state(), input.translations(), node).isPresent()) {
      return input;
    }
    if (call != null) {
      return call.place() == QueryCall.Place.ROW_PATTERN
          ? asColumn(call, plan(input, call))
          : PlannedValues.add(planning, node, plan(input, call));
    }
    return slot != null && slot.value() instanceof ParameterSlot.AtEachUse lookup
        ? PlannedValues.add(planning, node, lookup.plan().apply(input))
        : input;
  }

  private PlannedRows walkGuarded(PlannedRows input, Node node) {
    PlanningState state = planning.state();
    return state.at(new PlanningState.Place(state.place.body(), true), () -> walk(input, node));
  }

  /** The body is planned over the caller's rows, but with none of the caller's names. */
  ParameterSlot.Planned plan(PlannedRows input, QueryCall call) {
    Type type = planning.analysis().getType((io.trino.sql.tree.Expression) call.site());
    ArgumentPlanner arguments = new ArgumentPlanner(planning, call, subqueries);
    PlannedRows caller = arguments.plan(input);
    QueryCall.Body body = call.body().orElse(null);
    if (body == null) {
      return new ParameterSlot.Planned(caller, new Constant(type, null));
    }
    return planning.inBody(
        call,
        body,
        () -> {
          io.trino.sql.tree.Expression tree = (io.trino.sql.tree.Expression) body.tree();
          PlannedRows rows =
              planning.trino().rows(caller.root(), body.scope(), List.of(), Optional.empty());
          rows =
              planning
                  .trino()
                  .handleSubqueries(rows, tree, planning.analysis().getSubqueries(tree));
          Expression result =
              call.coercions().result(planning.ir(), 0, rows.translations().rewrite(tree));
          if (call.returnsNullOnNullInput()) {
            PlannedArguments checked = PlannedArguments.of(rows, call);
            rows = checked.rows();
            result = new NullGuard(planning.ir()).apply(result, checked.values());
          }
          return new ParameterSlot.Planned(caller.withRoot(rows.root()), arguments.raiseOr(result));
        });
  }

  /** A row pattern takes only columns of its input. */
  private PlannedRows asColumn(QueryCall call, ParameterSlot.Planned value) {
    ParameterSlot.Planned column = planning.project(value.rows(), "value", value.expression());
    TranslationMap translations = column.rows().translations();
    ScopeAware<io.trino.sql.tree.Expression> key =
        scopeAwareKey(
            (io.trino.sql.tree.Expression) call.site(),
            planning.analysis(),
            translations.getScope());
    return new PlannedRows(
        translations.withAdditionalMappings(Map.of(key, Symbol.from(column.expression()))),
        column.rows().root());
  }
}
