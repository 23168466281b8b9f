package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;

import io.trino.sql.planner.TranslationMap;
import io.trino.sql.tree.AstVisitor;
import io.trino.sql.tree.Node;
import java.lang.reflect.Field;
import java.util.Optional;

/** Trino's {@code RelationPlanner}, which plans what stands in a FROM clause. */
public record RelationPlannerAccess(AstVisitor<?, Void> target) {
  private static final Field OUTER_CONTEXT = field(Internals.RELATION_PLANNER, "outerContext");
  private static final Field SUBQUERIES = field(Internals.RELATION_PLANNER, "subqueryPlanner");

  /** What translates the columns of the query that this one is a subquery of. */
  public Optional<TranslationMap> outer() {
    return get(OUTER_CONTEXT, target);
  }

  public SubqueryPlannerAccess subqueries() {
    return new SubqueryPlannerAccess(get(SUBQUERIES, target));
  }

  public PlannedRelation plan(Node relation) {
    return PlannedRelation.of(target.process(relation, null));
  }
}
