package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.invoke;
import static dev.icebergudf.trino.inliner.internals.Members.method;

import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.analyzer.Analysis.SubqueryAnalysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.planner.PlanNodeIdAllocator;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.PlanNodeId;
import io.trino.sql.tree.Expression;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;

/** Trino's {@code SubqueryPlanner}, which also has all that a statement's planning shares. */
public record SubqueryPlannerAccess(Object target) {
  private static final Field ANALYSIS = field(Internals.SUBQUERY_PLANNER, "analysis");
  private static final Field SYMBOLS = field(Internals.SUBQUERY_PLANNER, "symbolAllocator");
  private static final Field IDS = field(Internals.SUBQUERY_PLANNER, "idAllocator");
  private static final Field LAMBDAS =
      field(Internals.SUBQUERY_PLANNER, "lambdaDeclarationToSymbolMap");
  private static final Field CONTEXT = field(Internals.SUBQUERY_PLANNER, "plannerContext");
  private static final Field SESSION = field(Internals.SUBQUERY_PLANNER, "session");
  private static final Method HANDLE =
      method(
          Internals.SUBQUERY_PLANNER,
          "handleSubqueries",
          Internals.PLAN_BUILDER,
          Expression.class,
          SubqueryAnalysis.class);

  public Analysis analysis() {
    return get(ANALYSIS, target);
  }

  public SymbolAllocator symbols() {
    return get(SYMBOLS, target);
  }

  public PlanNodeId nextId() {
    PlanNodeIdAllocator ids = get(IDS, target);
    return ids.getNextId();
  }

  public PlannerContext context() {
    return get(CONTEXT, target);
  }

  public Session session() {
    return get(SESSION, target);
  }

  /** A plan whose symbols for the fields of a scope are given. */
  public PlannedRows rows(
      PlanNode root, Scope scope, List<Symbol> fields, Optional<TranslationMap> outer) {
    return new PlannedRows(
        TrinoRelease.translations(
            context(),
            session(),
            analysis(),
            outer,
            scope,
            get(LAMBDAS, target),
            fields,
            symbols()),
        root);
  }

  /** Plans an expression's subqueries, and its calls that hold one, beside some rows. */
  public PlannedRows handleSubqueries(
      PlannedRows rows, Expression expression, SubqueryAnalysis known) {
    return PlannedRows.of(invoke(HANDLE, target, rows.toPlanBuilder(), expression, known));
  }
}
