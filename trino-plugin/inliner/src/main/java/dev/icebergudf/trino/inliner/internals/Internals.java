package dev.icebergudf.trino.inliner.internals;

import static com.google.common.base.Preconditions.checkState;
import static dev.icebergudf.trino.inliner.internals.Members.method;
import static dev.icebergudf.trino.inliner.internals.Members.type;

import dev.icebergudf.trino.inliner.contract.Linkage;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The classes of Trino that are advised but not public, and the check of all that is reflected. */
public final class Internals {
  public static final Class<?> EXPRESSION_VISITOR = type("analyzer.ExpressionAnalyzer$Visitor");
  public static final Class<?> EXPRESSION_CONTEXT = type("analyzer.ExpressionAnalyzer$Context");
  public static final Class<?> STATEMENT_VISITOR = type("analyzer.StatementAnalyzer$Visitor");
  public static final Class<?> SHOW_VISITOR = type("rewrite.ShowQueriesRewrite$Visitor");
  public static final Class<?> RELATION_PLANNER = type("planner.RelationPlanner");
  public static final Class<?> RELATION_PLAN = type("planner.RelationPlan");
  public static final Class<?> SUBQUERY_PLANNER = type("planner.SubqueryPlanner");
  public static final Class<?> PLAN_BUILDER = type("planner.PlanBuilder");
  public static final Class<?> PREDICATE_PUSH_DOWN =
      type("planner.optimizations.PredicatePushDown$Rewriter");

  private Internals() {}

  /** Looks up every member now, so that a Trino that lacks one is refused before it is advised. */
  public static void check() {
    Stream.of(
            ExpressionAnalyzerAccess.class,
            ExpressionContext.class,
            StatementAnalyzerAccess.class,
            ShowQueriesAccess.class,
            RelationPlannerAccess.class,
            PlannedRelation.class,
            SubqueryPlannerAccess.class,
            PlannedRows.class,
            PlanCopies.class,
            RoutineManagerAccess.class)
        .forEach(Members::initialize);
    Set<String> missing = Linkage.missingFromJarOf(Internals.class);
    checkState(missing.isEmpty(), "Trino is not as the inliner expects: it lacks %s", missing);
  }

  /** A method to advise whose parameters differ between releases, and that has no overloads. */
  public static Method onlySite(Class<?> owner, String name) {
    List<Method> methods =
        Stream.of(owner.getDeclaredMethods())
            .filter(method -> method.getName().equals(name) && !method.isBridge())
            .toList();
    return only(methods, owner, "methods " + name);
  }

  /** The constructor to advise of a class that has just one. */
  public static Constructor<?> onlyConstructor(Class<?> owner) {
    return only(List.of(owner.getDeclaredConstructors()), owner, "constructors");
  }

  /** A method to advise. */
  public static Method site(Class<?> owner, String name, Class<?>... parameters) {
    return method(owner, name, parameters);
  }

  private static <T> T only(List<T> found, Class<?> owner, String what) {
    int count = found.size();
    checkState(count == 1, "Trino is not as the inliner expects: %s has %s %s", owner, count, what);
    return found.getFirst();
  }
}
