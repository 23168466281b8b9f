package dev.icebergudf.trino.inliner.weave;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import dev.icebergudf.trino.inliner.body.Parameters;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.internals.PlannedRelation;
import dev.icebergudf.trino.inliner.internals.RelationPlannerAccess;
import dev.icebergudf.trino.inliner.internals.SubqueryPlannerAccess;
import dev.icebergudf.trino.inliner.ir.Routines;
import dev.icebergudf.trino.inliner.plan.BodyTranslator;
import dev.icebergudf.trino.inliner.plan.CallTranslator;
import dev.icebergudf.trino.inliner.plan.CorrelationFailures;
import dev.icebergudf.trino.inliner.plan.JoinPlanner;
import dev.icebergudf.trino.inliner.plan.PlannedValues;
import dev.icebergudf.trino.inliner.plan.ScalarCallPlanner;
import dev.icebergudf.trino.inliner.plan.TableCallPlanner;
import dev.icebergudf.trino.inliner.statement.MaterializedViews;
import dev.icebergudf.trino.inliner.statement.QueryInfos;
import io.trino.Session;
import io.trino.spi.RefreshType;
import io.trino.spi.function.FunctionId;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Analysis.SubqueryAnalysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Call;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.PlanFragment;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.Lateral;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.TableFunctionInvocation;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.asm.Advice.Argument;
import net.bytebuddy.asm.Advice.Enter;
import net.bytebuddy.asm.Advice.FieldValue;
import net.bytebuddy.asm.Advice.OnMethodEnter;
import net.bytebuddy.asm.Advice.OnMethodExit;
import net.bytebuddy.asm.Advice.OnNonDefaultValue;
import net.bytebuddy.asm.Advice.Return;
import net.bytebuddy.asm.Advice.This;
import org.jspecify.annotations.Nullable;

/** As {@link AnalyzerAdvice}, for the methods of Trino's planner. */
final class PlannerAdvice {
  private PlannerAdvice() {}

  interface ScalarCall {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Expression enter(
        @This TranslationMap translations, @Argument(0) FunctionCall call) {
      return PlannedValues.ofCall(translations, call);
    }

    @OnMethodExit
    static void exit(
        @Enter @Nullable Expression planned,
        @This TranslationMap translations,
        @FieldValue("plannerContext") PlannerContext context,
        @FieldValue("session") Session session,
        @Argument(0) FunctionCall site,
        @Return(readOnly = false) Expression call) {
      call =
          planned != null
              ? planned
              : CallTranslator.translate(translations, context, session, site, call);
    }
  }

  interface FormatCall {
    @OnMethodExit
    static void exit(
        @This TranslationMap translations,
        @FieldValue("plannerContext") PlannerContext context,
        @FieldValue("session") Session session,
        @Return(readOnly = false) Expression translated) {
      translated = BodyTranslator.builtIn(translations, context, session, translated);
    }
  }

  interface WholeExpression {
    @OnMethodExit
    static void exit(
        @This TranslationMap translations,
        @FieldValue("plannerContext") PlannerContext context,
        @FieldValue("session") Session session,
        @Return(readOnly = false) Expression translated) {
      translated = BodyTranslator.whole(translations, context, session, translated);
    }
  }

  interface ParameterName {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(@This TranslationMap translations, @Argument(0) Node name) {
      return PlannedValues.ofParameter(translations, name);
    }
  }

  /** Keeps the planner from taking a lambda's variable for a parameter of the same name. */
  interface CompareNames {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @FieldValue("analysis") Analysis analysis,
        @Argument(0) Node left,
        @Argument(1) Node right) {
      return (Parameters.slotOf(analysis, left) == null)
              == (Parameters.slotOf(analysis, right) == null)
          ? null
          : false;
    }
  }

  interface Subqueries {
    @OnMethodEnter
    static void enter(
        @This Object planner,
        @Argument(value = 0, readOnly = false, typing = DYNAMIC) Object builder,
        @Argument(1) Node expression,
        @Argument(2) SubqueryAnalysis subqueries) {
      builder =
          ScalarCallPlanner.planCalls(
              new SubqueryPlannerAccess(planner), builder, expression, subqueries);
    }
  }

  interface TableCall {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(
        @This AstVisitor<?, Void> planner, @Argument(0) TableFunctionInvocation call) {
      PlannedRelation plan = TableCallPlanner.plan(new RelationPlannerAccess(planner), call);
      return plan == null ? null : plan.toRelationPlan();
    }
  }

  interface LateralCall {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(@This AstVisitor<?, Void> planner, @Argument(0) Join join) {
      PlannedRelation plan = JoinPlanner.planLateralCall(new RelationPlannerAccess(planner), join);
      return plan == null ? null : plan.toRelationPlan();
    }
  }

  interface LateralQuery {
    @OnMethodEnter
    static void enter(
        @This AstVisitor<?, Void> planner,
        @Argument(value = 1, readOnly = false, typing = DYNAMIC) Object left,
        @Argument(2) Lateral lateral) {
      left = JoinPlanner.beforeLateral(new RelationPlannerAccess(planner), left, lateral);
    }
  }

  interface OuterJoin {
    @OnMethodEnter
    static void enter(
        @This AstVisitor<?, Void> planner,
        @Argument(0) @Nullable Node condition,
        @Argument(1) Join.Type type,
        @Argument(2) Scope scope,
        @Argument(value = 3, readOnly = false, typing = DYNAMIC) Object left,
        @Argument(value = 4, readOnly = false, typing = DYNAMIC) Object right,
        @Argument(5) SubqueryAnalysis subqueries) {
      if (condition != null && type != Join.Type.INNER) {
        JoinPlanner.Sides sides =
            JoinPlanner.beforeOuterJoin(
                new RelationPlannerAccess(planner),
                new JoinPlanner.Sides(left, right),
                condition,
                scope,
                subqueries);
        left = sides.left();
        right = sides.right();
      }
    }
  }

  interface Subquery {
    @OnMethodExit
    static void exit(
        @This Object planner, @Return(readOnly = false, typing = DYNAMIC) Object builder) {
      builder = JoinPlanner.afterSubquery(new SubqueryPlannerAccess(planner), builder);
    }
  }

  interface CorrelationFailure {
    @OnMethodEnter
    static void enter(@Argument(1) Node origin) {
      CorrelationFailures.check(origin);
    }
  }

  interface FullRefresh {
    @OnMethodEnter
    static void enter(
        @FieldValue("sourceTableFunctions") List<String> tableFunctions,
        @Argument(value = 0, readOnly = false) RefreshType type) {
      type = MaterializedViews.refreshType(tableFunctions, type);
    }
  }

  interface Refresh {
    @OnMethodEnter
    static void enter(@Argument(0) Analysis analysis) {
      MaterializedViews.markChangeable(analysis);
    }
  }

  /**
   * Keeps the calls that stay in a plan from being offered to a table's connector. Trino would
   * resolve whatever the connector hands back by its name, which finds no implementation of ours.
   */
  interface ConnectorCall {
    @OnMethodEnter(skipOn = OnNonDefaultValue.class)
    static @Nullable Object enter(@Argument(0) Call call) {
      FunctionId id = call.function().functionId();
      return Routines.isOurs(id) || CalleeLookup.isOurs(id) ? Optional.empty() : null;
    }
  }

  interface RecordStage {
    @OnMethodEnter
    static void enter(@Argument(value = 2, readOnly = false) @Nullable PlanFragment fragment) {
      if (fragment != null) {
        fragment = QueryInfos.redact(fragment);
      }
    }
  }
}
