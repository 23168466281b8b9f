package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.internals.PlannedRows;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.TableFunctionInvocation;
import io.trino.sql.util.AstUtils;
import java.util.Collections;
import java.util.List;

/**
 * Plans the arguments of the table calls in a subquery beside the outer rows that they read. In the
 * subquery itself, a volatile argument or one with a subquery would be a second level of
 * correlation.
 *
 * <pre>
 * CorrelatedJoin                    CorrelatedJoin
 *   outer                     =&gt;      Project argument := random(outer.k)
 *   TABLE(f(random(outer.k)))           outer
 *                                     body, which reads argument
 * </pre>
 */
record OuterArguments(PlanningContext planning) {
  PlannedRows plan(PlannedRows outer, Query subquery) {
    PlannedRows rows = outer;
    for (Node node :
        AstUtils.preOrder(subquery).filter(TableFunctionInvocation.class::isInstance).toList()) {
      QueryCall call = planning.calls().at(node);
      if (call != null && call.varies() && readsOnly(call, rows)) {
        rows = plan(rows, call);
      }
    }
    return rows;
  }

  PlannedRows plan(PlannedRows outer, QueryCall call) {
    planning.state().argumentsPlanned.add(call.site());
    return new ArgumentPlanner(planning, call, planning.analysis().getSubqueries(call.site()))
        .plan(outer);
  }

  /** Whether the arguments read these rows, and nothing that the subquery itself defines. */
  private boolean readsOnly(QueryCall call, PlannedRows rows) {
    Scope boundary = rows.translations().getScope().getQueryBoundaryScope();
    List<Expression> names = planning.freeNames(call);
    return names.stream()
            .noneMatch(
                name ->
                    planning.analysis().getResolvedField(name).getScope().hasOuterParent(boundary))
        && names.stream()
            .anyMatch(
                name ->
                    !Collections.disjoint(
                        planning.symbolsOf(name, rows), rows.root().getOutputSymbols()));
  }
}
