package dev.icebergudf.trino.inliner.weave;

import dev.icebergudf.trino.inliner.ir.UnwrapSessionZone;
import dev.icebergudf.trino.inliner.shortcut.StatementShortcuts;
import dev.icebergudf.trino.inliner.shortcut.TaskPlans;
import io.trino.Session;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Plan;
import io.trino.sql.planner.PlanFragment;
import io.trino.sql.planner.plan.ProjectNode;
import net.bytebuddy.asm.Advice.Argument;
import net.bytebuddy.asm.Advice.FieldValue;
import net.bytebuddy.asm.Advice.OnMethodEnter;
import net.bytebuddy.asm.Advice.OnMethodExit;
import net.bytebuddy.asm.Advice.Return;

/** As {@link AnalyzerAdvice}, for the methods of Trino's optimizer and those that follow it. */
final class OptimizerAdvice {
  private OptimizerAdvice() {}

  interface UnwrapCasts {
    @OnMethodExit
    static void exit(
        @Argument(0) Session session,
        @Argument(1) PlannerContext context,
        @Return(readOnly = false) Expression result) {
      result = new UnwrapSessionZone(context, session).rewrite(result);
    }
  }

  interface AfterOptimizer {
    @OnMethodExit
    static void exit(@Argument(0) Analysis analysis, @Return Plan plan) {
      StatementShortcuts.afterOptimizer(analysis, plan.getRoot());
    }
  }

  interface CreateTask {
    @OnMethodEnter
    static void enter(@Argument(value = 5, readOnly = false) PlanFragment fragment) {
      fragment = TaskPlans.forTask(fragment);
    }
  }

  interface InliningCandidate {
    @OnMethodEnter
    static void enter(
        @FieldValue("session") Session session,
        @Argument(value = 1, readOnly = false) ProjectNode node) {
      node = UnwrapSessionZone.withoutZones(session, node);
    }
  }
}
