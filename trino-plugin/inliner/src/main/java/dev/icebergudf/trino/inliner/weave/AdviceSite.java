package dev.icebergudf.trino.inliner.weave;

import static dev.icebergudf.trino.inliner.internals.Internals.EXPRESSION_CONTEXT;
import static dev.icebergudf.trino.inliner.internals.Internals.EXPRESSION_VISITOR;
import static dev.icebergudf.trino.inliner.internals.Internals.PLAN_BUILDER;
import static dev.icebergudf.trino.inliner.internals.Internals.RELATION_PLAN;
import static dev.icebergudf.trino.inliner.internals.Internals.RELATION_PLANNER;
import static dev.icebergudf.trino.inliner.internals.Internals.SHOW_VISITOR;
import static dev.icebergudf.trino.inliner.internals.Internals.STATEMENT_VISITOR;
import static dev.icebergudf.trino.inliner.internals.Internals.SUBQUERY_PLANNER;
import static dev.icebergudf.trino.inliner.internals.Internals.site;
import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;
import static net.bytebuddy.matcher.ElementMatchers.is;

import com.google.common.collect.Streams;
import dev.icebergudf.trino.inliner.internals.Internals;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.execution.StageInfo;
import io.trino.metadata.FunctionResolver;
import io.trino.security.AccessControl;
import io.trino.server.HttpRemoteTaskFactory;
import io.trino.spi.RefreshType;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Analysis.SubqueryAnalysis;
import io.trino.sql.analyzer.ConstantEvaluator;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.planner.ConnectorExpressionTranslator.SqlToConnectorExpressionTranslator;
import io.trino.sql.planner.LogicalPlanner;
import io.trino.sql.planner.ScopeAware;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.planner.iterative.rule.UnwrapCastInComparison;
import io.trino.sql.planner.optimizations.CheckSubqueryNodesAreRewritten;
import io.trino.sql.planner.plan.JoinType;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ProjectNode;
import io.trino.sql.planner.plan.TableWriterNode.RefreshMaterializedViewReference;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.DereferenceExpression;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.Format;
import io.trino.sql.tree.FunctionCall;
import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.Lateral;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.ShowCreate;
import io.trino.sql.tree.TableFunctionInvocation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.Advice.Enter;
import net.bytebuddy.asm.Advice.OnMethodExit;
import net.bytebuddy.asm.Advice.Return;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.matcher.ElementMatcher;
import org.jspecify.annotations.Nullable;

/** A method or a constructor of the engine, and the advice that goes into it. */
record AdviceSite(Executable method, Advice advice) {
  /** Makes what a piece of advice gives on entry the method's result, unless that is null. */
  interface ReturnReplacement {
    @OnMethodExit
    static void exit(
        @Enter @Nullable Object replacement,
        @Return(readOnly = false, typing = DYNAMIC) Object result) {
      if (replacement != null) {
        result = replacement;
      }
    }
  }

  static List<AdviceSite> all() {
    return Streams.concat(inAnalyzer(), inPlanner(), inOptimizer()).toList();
  }

  ElementMatcher<MethodDescription> matcher() {
    return method instanceof Constructor<?> constructor ? is(constructor) : is((Method) method);
  }

  private static Stream<AdviceSite> inAnalyzer() {
    return Stream.of(
        replacing(
            AnalyzerAdvice.FunctionPath.class,
            site(
                FunctionResolver.class,
                "toPath",
                Session.class,
                QualifiedName.class,
                AccessControl.class)),
        scalarCall(),
        replacing(
            AnalyzerAdvice.TableCall.class,
            site(
                STATEMENT_VISITOR,
                "visitTableFunctionInvocation",
                TableFunctionInvocation.class,
                Optional.class)),
        around(
            AnalyzerAdvice.AliasLineage.class,
            site(STATEMENT_VISITOR, "visitAliasedRelation", AliasedRelation.class, Optional.class)),
        around(
            AnalyzerAdvice.NoteJoin.class,
            site(STATEMENT_VISITOR, "visitJoin", Join.class, Optional.class)),
        replacing(
            AnalyzerAdvice.ParameterName.class,
            site(EXPRESSION_VISITOR, "visitIdentifier", Identifier.class, EXPRESSION_CONTEXT)),
        replacing(
            AnalyzerAdvice.ParameterName.class,
            site(
                EXPRESSION_VISITOR,
                "visitDereferenceExpression",
                DereferenceExpression.class,
                EXPRESSION_CONTEXT)),
        around(
            AnalyzerAdvice.EvaluateConstant.class,
            Internals.onlySite(ConstantEvaluator.class, "evaluateConstant")),
        around(
            AnalyzerAdvice.ListFunctions.class,
            site(SHOW_VISITOR, "listFunctions", CatalogSchemaName.class)),
        around(
            AnalyzerAdvice.ShowCreateFunction.class,
            site(SHOW_VISITOR, "visitShowCreate", ShowCreate.class, Void.class)));
  }

  private static AdviceSite scalarCall() {
    return TrinoRelease.METHOD_CALL_RESOLVER
        .map(
            name ->
                around(
                    AnalyzerAdvice.ScalarCallAfterMethods.class,
                    site(EXPRESSION_VISITOR, name, FunctionCall.class, EXPRESSION_CONTEXT)))
        .orElseGet(
            () ->
                replacing(
                    AnalyzerAdvice.ScalarCall.class,
                    site(
                        EXPRESSION_VISITOR,
                        "visitFunctionCall",
                        FunctionCall.class,
                        EXPRESSION_CONTEXT)));
  }

  private static Stream<AdviceSite> inPlanner() {
    return Stream.of(
        around(
            PlannerAdvice.ScalarCall.class,
            site(TranslationMap.class, "translate", FunctionCall.class)),
        replacing(
            PlannerAdvice.ParameterName.class,
            site(TranslationMap.class, "translate", Identifier.class)),
        replacing(
            PlannerAdvice.ParameterName.class,
            site(TranslationMap.class, "translate", DereferenceExpression.class)),
        around(
            PlannerAdvice.FormatCall.class, site(TranslationMap.class, "translate", Format.class)),
        around(
            PlannerAdvice.WholeExpression.class,
            site(TranslationMap.class, "rewrite", Expression.class)),
        replacing(
            PlannerAdvice.CompareNames.class,
            site(ScopeAware.class, "scopeAwareComparison", Node.class, Node.class)),
        around(
            PlannerAdvice.Subqueries.class,
            site(
                SUBQUERY_PLANNER,
                "handleSubqueries",
                PLAN_BUILDER,
                Expression.class,
                SubqueryAnalysis.class)),
        around(PlannerAdvice.Subquery.class, Internals.onlySite(SUBQUERY_PLANNER, "planExists")),
        around(
            PlannerAdvice.Subquery.class,
            site(
                SUBQUERY_PLANNER,
                "appendCorrelatedJoin",
                PLAN_BUILDER,
                PlanNode.class,
                Query.class,
                JoinType.class,
                io.trino.sql.ir.Expression.class,
                Map.class)),
        replacing(
            PlannerAdvice.TableCall.class,
            site(
                RELATION_PLANNER,
                "visitTableFunctionInvocation",
                TableFunctionInvocation.class,
                Void.class)),
        replacing(
            PlannerAdvice.LateralCall.class,
            site(RELATION_PLANNER, "visitJoin", Join.class, Void.class)),
        around(
            PlannerAdvice.LateralQuery.class,
            site(RELATION_PLANNER, "planCorrelatedJoin", Join.class, RELATION_PLAN, Lateral.class)),
        around(
            PlannerAdvice.OuterJoin.class,
            site(
                RELATION_PLANNER,
                "planJoin",
                Expression.class,
                Join.Type.class,
                Scope.class,
                RELATION_PLAN,
                RELATION_PLAN,
                SubqueryAnalysis.class)),
        around(
            PlannerAdvice.CorrelationFailure.class,
            site(CheckSubqueryNodesAreRewritten.class, "error", List.class, Node.class)),
        replacing(
            PlannerAdvice.ConnectorCall.class,
            Internals.onlySite(SqlToConnectorExpressionTranslator.class, "visitCall")),
        around(PlannerAdvice.RecordStage.class, Internals.onlyConstructor(StageInfo.class)),
        around(
            PlannerAdvice.FullRefresh.class,
            site(RefreshMaterializedViewReference.class, "withRefreshType", RefreshType.class)),
        around(
            PlannerAdvice.Refresh.class,
            site(LogicalPlanner.class, "createRefreshMaterializedViewPlan", Analysis.class)));
  }

  private static Stream<AdviceSite> inOptimizer() {
    return Stream.of(
        around(
            OptimizerAdvice.UnwrapCasts.class,
            Internals.onlySite(UnwrapCastInComparison.class, "unwrapCasts")),
        around(
            OptimizerAdvice.InliningCandidate.class,
            site(
                Internals.PREDICATE_PUSH_DOWN,
                "isInliningCandidate",
                io.trino.sql.ir.Expression.class,
                ProjectNode.class)),
        around(
            OptimizerAdvice.AfterOptimizer.class,
            site(
                LogicalPlanner.class,
                "plan",
                Analysis.class,
                LogicalPlanner.Stage.class,
                boolean.class)),
        around(
            OptimizerAdvice.CreateTask.class,
            Internals.onlySite(HttpRemoteTaskFactory.class, "createRemoteTask")));
  }

  private static AdviceSite around(Class<?> advice, Executable method) {
    return new AdviceSite(method, Advice.to(advice));
  }

  private static AdviceSite replacing(Class<?> onEnter, Method method) {
    return new AdviceSite(method, Advice.to(onEnter, ReturnReplacement.class));
  }
}
