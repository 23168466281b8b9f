package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.ir.Booleans.TRUE;

import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.internals.PlannedRelation;
import dev.icebergudf.trino.inliner.internals.PlannedRows;
import dev.icebergudf.trino.inliner.internals.RelationPlannerAccess;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.JoinType;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ValuesNode;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plans a table function's body in the call's place. The join is left out unless an argument needs
 * a column of its own, as one that is volatile does.
 *
 * <pre>
 * TABLE(f(random()))    =&gt;    CorrelatedJoin
 *                               Project argument := random()
 *                                 Values, of one row
 *                               Project the declared names and types
 *                                 body, which reads argument
 * </pre>
 */
public record TableCallPlanner(
    PlanningContext planning,
    RelationPlannerAccess relations,
    QueryCall call,
    List<Symbol> outputs) {
  /** Null if the function is not a catalog's. */
  public static @Nullable PlannedRelation plan(
      RelationPlannerAccess relations, TableFunctionInvocation site) {
    PlanningContext planning = PlanningContext.of(relations.subqueries());
    QueryCall call = planning == null ? null : planning.calls().at(site);
    if (planning == null || call == null) {
      return null;
    }
    Scope scope = planning.analysis().getScope(site);
    List<Symbol> outputs =
        scope.getRelationType().getAllFields().stream()
            .map(planning.ir().symbols()::newSymbol)
            .toList();
    PlanNode root = new TableCallPlanner(planning, relations, call, outputs).plan();
    return new PlannedRelation(root, scope, outputs, relations.outer());
  }

  private PlanNode plan() {
    QueryCall.Body body = call.body().orElse(null);
    if (body == null) {
      return new ValuesNode(planning.trino().nextId(), outputs, List.of());
    }
    PlanNode oneRow = new ValuesNode(planning.trino().nextId(), 1);
    PlanNode input = oneRow;
    if (!planning.state().argumentsPlanned.contains(call.site())) {
      PlannedRows rows =
          planning.trino().rows(oneRow, Scope.create(), List.of(), relations.outer());
      input =
          new ArgumentPlanner(planning, call, planning.analysis().getSubqueries(call.site()))
              .plan(rows)
              .root();
    }

    PlanNode root = planning.inBody(call, body, () -> planBody(body));
    return input == oneRow ? root : planning.lateralJoin(call, input, root, JoinType.INNER, TRUE);
  }

  private PlanNode planBody(QueryCall.Body body) {
    PlannedRelation query = relations.plan(body.tree());
    PlanNode root = call.returnsNullOnNullInput() ? guard(query.root()) : query.root();
    List<Symbol> columns = query.visibleColumns();
    Assignments.Builder assignments = Assignments.builder();
    for (int i = 0; i < outputs.size(); i++) {
      assignments.put(
          outputs.get(i),
          call.coercions().result(planning.ir(), i, columns.get(i).toSymbolReference()));
    }
    return planning.nodes().project(root, assignments.build());
  }

  private PlanNode guard(PlanNode body) {
    PlannedArguments arguments =
        PlannedArguments.of(
            planning.trino().rows(body, Scope.create(), List.of(), Optional.empty()), call);
    return new NullRowGuard(planning.nodes(), planning.state().guards)
        .guard(body, arguments.rows().root(), arguments.values());
  }
}
