package dev.icebergudf.trino.inliner.internals;

import static dev.icebergudf.trino.inliner.internals.Members.constructor;
import static dev.icebergudf.trino.inliner.internals.Members.field;
import static dev.icebergudf.trino.inliner.internals.Members.get;
import static dev.icebergudf.trino.inliner.internals.Members.instantiate;

import io.trino.sql.planner.TranslationMap;
import io.trino.sql.planner.plan.PlanNode;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;

/** Trino's {@code PlanBuilder}: a plan, and what turns expressions over its rows into IR. */
public record PlannedRows(TranslationMap translations, PlanNode root) {
  private static final Field TRANSLATIONS = field(Internals.PLAN_BUILDER, "translations");
  private static final Field ROOT = field(Internals.PLAN_BUILDER, "root");
  private static final Constructor<?> NEW =
      constructor(Internals.PLAN_BUILDER, TranslationMap.class, PlanNode.class);

  public static PlannedRows of(Object planBuilder) {
    return new PlannedRows(get(TRANSLATIONS, planBuilder), get(ROOT, planBuilder));
  }

  public PlannedRows withRoot(PlanNode other) {
    return new PlannedRows(translations, other);
  }

  public Object toPlanBuilder() {
    return instantiate(NEW, translations, root);
  }
}
