package dev.icebergudf.trino.inliner.plan;

import dev.icebergudf.trino.inliner.ir.IrContext;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.PlanNodeId;
import io.trino.sql.planner.plan.ProjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Makes the nodes that a rewrite adds to a plan. */
record PlanNodes(IrContext ir, Supplier<PlanNodeId> ids) {
  /** The source itself, if there are no conditions. */
  PlanNode filter(PlanNode source, List<Expression> conditions) {
    return conditions.isEmpty()
        ? source
        : new FilterNode(ids.get(), source, IrUtils.and(conditions));
  }

  ProjectNode project(PlanNode source, Assignments assignments) {
    return new ProjectNode(ids.get(), source, assignments);
  }

  /** The source's columns, followed by more. */
  ProjectNode withColumns(PlanNode source, Map<Symbol, Expression> added) {
    return project(
        source,
        Assignments.builder().putIdentities(source.getOutputSymbols()).putAll(added).build());
  }
}
