package dev.icebergudf.trino.inliner.plan;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.sql.ir.Booleans.TRUE;

import com.google.common.collect.Iterables;
import dev.icebergudf.trino.inliner.body.ParameterSlot;
import dev.icebergudf.trino.inliner.body.QueryCall;
import dev.icebergudf.trino.inliner.internals.PlannedRelation;
import dev.icebergudf.trino.inliner.internals.PlannedRows;
import dev.icebergudf.trino.inliner.internals.RelationPlannerAccess;
import dev.icebergudf.trino.inliner.internals.SubqueryPlannerAccess;
import dev.icebergudf.trino.inliner.ir.Casts;
import dev.icebergudf.trino.inliner.table.TableJoins;
import io.trino.sql.analyzer.Analysis.SubqueryAnalysis;
import io.trino.sql.analyzer.Scope;
import io.trino.sql.ir.Expression;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.plan.ApplyNode;
import io.trino.sql.planner.plan.CorrelatedJoinNode;
import io.trino.sql.planner.plan.JoinType;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.Lateral;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.Query;
import io.trino.sql.util.AstUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the joins in which a query call reads one side. */
public final class JoinPlanner {
  /** The two sides of a join, each as Trino's {@code RelationPlan}. */
  public record Sides(Object left, Object right) {}

  private JoinPlanner() {}

  /**
   * Plans a join whose table call reads the left side as a lateral join. Null for any other join.
   *
   * <pre>
   * Join INNER ON c            Filter c
   *   t                  =&gt;      CorrelatedJoin INNER
   *   TABLE(f(t.k))                t
   *                                body, which reads t.k
   *
   * Join LEFT ON c             CorrelatedJoin LEFT ON c
   *   t                  =&gt;      t
   *   TABLE(f(t.k))              body, which reads t.k
   * </pre>
   */
  public static @Nullable PlannedRelation planLateralCall(
      RelationPlannerAccess relations, Join join) {
    Node site = TableJoins.invocationOf(join.getRight());
    PlanningContext planning = site == null ? null : PlanningContext.of(relations.subqueries());
    QueryCall call = site == null || planning == null ? null : planning.calls().at(site);
    if (planning == null || call == null || call.place() != QueryCall.Place.LATERAL_JOIN) {
      return null;
    }
    PlannedRelation left = relations.plan(join.getLeft());
    PlanNode input = new OuterArguments(planning).plan(planning.rowsOf(left), call).root();
    PlannedRelation right = relations.plan(join.getRight());
    List<Symbol> columns =
        Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    Scope scope = planning.analysis().getScope(join);
    io.trino.sql.tree.Expression on = planning.analysis().getJoinCriteria(join);

    Expression filter = TRUE;
    boolean outer = join.getType() == Join.Type.LEFT;
    if (outer && on != null) {
      if (AstUtils.preOrder(on).anyMatch(Query.class::isInstance)) {
        throw call.expansion()
            .refusal(
                "an argument reads the left side of a LEFT JOIN, whose condition can then have no"
                    + " subquery");
      }
      filter =
          condition(planning, planning.trino().rows(input, scope, columns, relations.outer()), on);
    }
    JoinType type = outer ? JoinType.LEFT : JoinType.INNER;
    PlanNode root = planning.lateralJoin(call, input, right.root(), type, filter);
    if (!outer && on != null) {
      // Trino decorrelates more shapes in a join that has no condition of its own.
      PlannedRows rows = planning.trino().rows(root, scope, columns, relations.outer());
      rows = planning.trino().handleSubqueries(rows, on, planning.analysis().getSubqueries(join));
      root = planning.nodes().filter(rows.root(), List.of(condition(planning, rows, on)));
    }
    return new PlannedRelation(root, scope, columns, relations.outer());
  }

  /**
   * Takes and returns the left side of {@code t, LATERAL (...)}, as Trino's {@code RelationPlan}.
   */
  public static Object beforeLateral(
      RelationPlannerAccess relations, Object left, Lateral lateral) {
    PlanningContext planning = PlanningContext.of(relations.subqueries());
    if (planning == null) {
      return left;
    }
    PlannedRelation relation = PlannedRelation.of(left);
    return relation
        .withRoot(
            new OuterArguments(planning).plan(planning.rowsOf(relation), lateral.getQuery()).root())
        .toRelationPlan();
  }

  /**
   * Takes and returns Trino's {@code PlanBuilder}, whose root is a new correlated join or EXISTS.
   */
  public static Object afterSubquery(SubqueryPlannerAccess trino, Object builder) {
    PlanningContext planning = PlanningContext.of(trino);
    if (planning == null) {
      return builder;
    }
    PlannedRows rows = PlannedRows.of(builder);
    PlanNode root =
        rows.root() instanceof ApplyNode exists
            ? ExistsLimits.remove(exists)
            : planning.reshape((CorrelatedJoinNode) rows.root());
    return rows.withRoot(root).toPlanBuilder();
  }

  /**
   * Plans each query call in an outer join's condition on the side that its arguments read. Trino
   * would plan it where the rest of the condition's term points, which may be the other side.
   *
   * <pre>
   * Join LEFT ON f(l.k) = r.k        Join LEFT ON found = r.k
   *   l                        =&gt;      CorrelatedJoin
   *   r                                  l
   *                                      found := SELECT ... WHERE k = l.k
   *                                    r
   * </pre>
   */
  public static Sides beforeOuterJoin(
      RelationPlannerAccess relations,
      Sides sides,
      Node condition,
      Scope scope,
      SubqueryAnalysis subqueries) {
    PlanningContext planning = PlanningContext.of(relations.subqueries());
    if (planning == null) {
      return sides;
    }
    List<PlannedRelation> planned =
        new ArrayList<>(
            List.of(PlannedRelation.of(sides.left()), PlannedRelation.of(sides.right())));
    List<Symbol> columns = planned.stream().flatMap(side -> side.columns().stream()).toList();
    for (QueryCall call : outermostCalls(planning, condition).filter(QueryCall::varies).toList()) {
      PlannedRows both =
          planning.trino().rows(planned.getFirst().root(), scope, columns, relations.outer());
      List<Symbol> read =
          planning.freeNames(call).stream()
              .flatMap(name -> planning.symbolsOf(name, both).stream())
              .toList();
      int side = Iterables.indexOf(planned, each -> each.columns().containsAll(read));
      if (side < 0) {
        throw call.expansion()
            .refusal(
                "it holds a query, so in an outer join's condition its arguments can read only one"
                    + " side");
      }
      ParameterSlot.Planned value =
          new ScalarCallPlanner(planning, subqueries)
              .plan(both.withRoot(planned.get(side).root()), call);
      planned.set(side, planned.get(side).withRoot(value.rows().root()));
      planning.state().joinValues.put(call.site(), value.expression());
    }
    return new Sides(planned.getFirst().toRelationPlan(), planned.getLast().toRelationPlan());
  }

  private static Stream<QueryCall> outermostCalls(PlanningContext planning, Node node) {
    QueryCall call = planning.calls().at(node);
    if (call != null) {
      return Stream.of(call);
    }
    return node instanceof Query
        ? Stream.empty()
        : node.getChildren().stream().flatMap(child -> outermostCalls(planning, child));
  }

  private static Expression condition(
      PlanningContext planning, PlannedRows rows, io.trino.sql.tree.Expression on) {
    return new Casts(planning.ir()).cast(rows.translations().rewrite(on), BOOLEAN);
  }
}
