package dev.icebergudf.trino.inliner.shortcut;

import com.google.common.collect.MapMaker;
import dev.icebergudf.trino.inliner.internals.PlanCopies;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.PlanFragment;
import io.trino.sql.planner.plan.ChildReplacer;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.JoinNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import java.util.Map;
import java.util.stream.Stream;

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

  /** A fragment that has no shortcut is returned as it is. */
  public static PlanFragment forTask(PlanFragment fragment) {
    return hasShortcut(fragment.getRoot())
        ? PlanCopies.withRoot(fragment, forTask(fragment.getRoot()))
        : fragment;
  }

  static boolean hasShortcut(PlanNode node) {
    Stream<Expression> expressions =
        switch (node) {
          case ProjectNode project ->
              project.getOutputSymbols().stream().map(project.getAssignments()::get);
          case FilterNode filter -> Stream.of(filter.getPredicate());
          case JoinNode join -> join.getFilter().stream();
          default -> Stream.empty();
        };
    return expressions.anyMatch(SUBSTITUTES::containsKey)
        || node.getSources().stream().anyMatch(TaskPlans::hasShortcut);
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
