package dev.icebergudf.trino.inliner.shortcut;

import com.google.common.collect.MapMaker;
import dev.icebergudf.trino.inliner.internals.PlanCopies;
import dev.icebergudf.trino.inliner.ir.Routines;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.PlanFragment;
import io.trino.sql.planner.plan.ChildReplacer;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.JoinNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import java.util.Map;

/**
 * Puts the shortcuts into a plan as it is sent to a task. The coordinator keeps the optimizer's
 * plan, since a connector prunes its splits by the filter of a scan, and EXPLAIN shows it.
 */
public final class TaskPlans {
  /** An expression is known by its identity, so an entry lives as long as its query's plan. */
  private static final Map<Expression, Expression> SUBSTITUTES =
      new MapMaker().weakKeys().makeMap();

  private TaskPlans() {}

  /** Has tasks run an equal expression in place of a plan's own, which it must not contain. */
  static void substitute(Expression original, Expression faster) {
    if (!faster.equals(original)) {
      SUBSTITUTES.put(original, faster);
    }
  }

  /** Each shortcut has a routine, so a fragment with none of ours is returned at once. */
  public static PlanFragment forTask(PlanFragment fragment) {
    return fragment.getLanguageFunctions().keySet().stream().anyMatch(Routines::isOurs)
        ? PlanCopies.withRoot(fragment, forTask(fragment.getRoot()))
        : fragment;
  }

  static PlanNode forTask(PlanNode original) {
    PlanNode node =
        ChildReplacer.replaceChildren(
            original, original.getSources().stream().map(TaskPlans::forTask).toList());
    return switch (node) {
      case ProjectNode project ->
          new ProjectNode(
              project.getId(),
              project.getSource(),
              project.getAssignments().rewrite(TaskPlans::substituteOf));
      case FilterNode filter ->
          new FilterNode(filter.getId(), filter.getSource(), substituteOf(filter.getPredicate()));
      case JoinNode join ->
          PlanCopies.withFilter(join, join.getFilter().map(TaskPlans::substituteOf));
      default -> node;
    };
  }

  private static Expression substituteOf(Expression original) {
    return SUBSTITUTES.getOrDefault(original, original);
  }
}
