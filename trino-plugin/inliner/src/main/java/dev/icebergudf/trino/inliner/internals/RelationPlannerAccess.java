package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.constructor;
import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.instantiate;
import static dev.icebergudf.trino.inliner.internals.Members.type;

import io.trino.sql.PlannerContext;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.planner.PlanNodeIdAllocator;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.SymbolAllocator;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Query;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Trino's {@code RelationPlanner}, which plans a table function's body. */
public record RelationPlannerAccess(AstVisitor<?, Void> target) {
  private static final Field PLANNER_CONTEXT = field(Internals.RELATION_PLANNER, "plannerContext");
  private static final Field SYMBOLS = field(Internals.RELATION_PLANNER, "symbolAllocator");
  private static final Field IDS = field(Internals.RELATION_PLANNER, "idAllocator");
  private static final Field OUTER_CONTEXT = field(Internals.RELATION_PLANNER, "outerContext");

  private static final Class<?> PLAN = type("planner.RelationPlan");
  private static final Field PLAN_ROOT = field(PLAN, "root");
  private static final Field PLAN_SCOPE = field(PLAN, "scope");
  private static final Field PLAN_COLUMNS = field(PLAN, "fieldMappings");
  private static final Constructor<?> NEW_PLAN =
      constructor(PLAN, PlanNode.class, Scope.class, List.class, Optional.class);

  /** What is needed of Trino's {@code RelationPlan}. */
  public record Plan(PlanNode root, List<Symbol> visibleColumns) {}

  public PlannerContext context() {
    return get(PLANNER_CONTEXT, target);
  }

  public SymbolAllocator symbols() {
    return get(SYMBOLS, target);
  }

  public PlanNodeIdAllocator ids() {
    return get(IDS, target);
  }

  public Plan plan(Query query) {
    Object plan = target.process(query, null);
    Scope scope = get(PLAN_SCOPE, plan);
    List<Symbol> columns = get(PLAN_COLUMNS, plan);
    return new Plan(
        get(PLAN_ROOT, plan),
        IntStream.range(0, scope.getRelationType().getAllFieldCount())
            .filter(i -> !scope.getRelationType().getFieldByIndex(i).isHidden())
            .mapToObj(columns::get)
            .toList());
  }

  /** A new {@code RelationPlan}. */
  public Object relationPlan(PlanNode root, Scope scope, List<Symbol> columns) {
    Optional<TranslationMap> outer = get(OUTER_CONTEXT, target);
    return instantiate(NEW_PLAN, root, scope, columns, outer);
  }
}
