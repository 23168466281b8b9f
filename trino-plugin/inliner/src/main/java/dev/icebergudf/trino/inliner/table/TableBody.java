package dev.icebergudf.trino.inliner.table;

import dev.icebergudf.trino.inliner.internals.RelationPlannerAccess;
import dev.icebergudf.trino.inliner.ir.Casts;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import io.trino.sql.planner.plan.ValuesNode;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Query;
import java.util.List;
import java.util.Optional;

/**
 * What one call of a table function stands for. It is kept in the query's analysis as the call's
 * handle, and never reaches a plan.
 *
 * @param query the analyzed body, or nothing if the call has no rows
 */
public record TableBody(Optional<Query> query) implements ConnectorTableFunctionHandle {
  /** Trino's {@code RelationPlan} of the query, with its columns cast to the declared types. */
  public Object plan(AstVisitor<?, Void> relationPlanner, Scope declared) {
    RelationPlannerAccess planner = new RelationPlannerAccess(relationPlanner);
    List<Symbol> outputs =
        declared.getRelationType().getAllFields().stream()
            .map(planner.symbols()::newSymbol)
            .toList();
    PlanNode root =
        query.isPresent()
            ? project(planner, planner.plan(query.get()), outputs)
            : new ValuesNode(planner.ids().getNextId(), outputs, List.of());
    return planner.relationPlan(root, declared, outputs);
  }

  private static PlanNode project(
      RelationPlannerAccess planner, RelationPlannerAccess.Plan body, List<Symbol> outputs) {
    Assignments.Builder assignments = Assignments.builder();
    for (int i = 0; i < outputs.size(); i++) {
      Expression column = body.visibleColumns().get(i).toSymbolReference();
      assignments.put(outputs.get(i), Casts.cast(planner.context(), column, outputs.get(i).type()));
    }
    return new ProjectNode(planner.ids().getNextId(), body.root(), assignments.build());
  }
}
