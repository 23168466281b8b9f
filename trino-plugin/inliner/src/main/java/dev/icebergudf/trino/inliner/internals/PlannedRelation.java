package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.constructor;
import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.instantiate;

import io.trino.sql.analyzer.Scope;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.TranslationMap;
import io.trino.sql.planner.plan.PlanNode;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Trino's {@code RelationPlan}: a plan, with a symbol for each field of its scope. */
public record PlannedRelation(
    PlanNode root, Scope scope, List<Symbol> columns, Optional<TranslationMap> outer) {
  private static final Field ROOT = field(Internals.RELATION_PLAN, "root");
  private static final Field SCOPE = field(Internals.RELATION_PLAN, "scope");
  private static final Field COLUMNS = field(Internals.RELATION_PLAN, "fieldMappings");
  private static final Field OUTER = field(Internals.RELATION_PLAN, "outerContext");
  private static final Constructor<?> NEW =
      constructor(Internals.RELATION_PLAN, PlanNode.class, Scope.class, List.class, Optional.class);

  public static PlannedRelation of(Object relationPlan) {
    return new PlannedRelation(
        get(ROOT, relationPlan),
        get(SCOPE, relationPlan),
        get(COLUMNS, relationPlan),
        get(OUTER, relationPlan));
  }

  public PlannedRelation withRoot(PlanNode other) {
    return new PlannedRelation(other, scope, columns, outer);
  }

  public List<Symbol> visibleColumns() {
    return IntStream.range(0, scope.getRelationType().getAllFieldCount())
        .filter(i -> !scope.getRelationType().getFieldByIndex(i).isHidden())
        .mapToObj(columns::get)
        .toList();
  }

  public Object toRelationPlan() {
    return instantiate(NEW, root, scope, columns, outer);
  }
}
