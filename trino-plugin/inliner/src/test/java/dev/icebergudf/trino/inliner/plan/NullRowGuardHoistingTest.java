package dev.icebergudf.trino.inliner.plan;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.sql.ir.IrExpressions.ifExpression;
import static io.trino.sql.planner.plan.JoinType.FULL;
import static io.trino.sql.planner.plan.JoinType.INNER;
import static io.trino.sql.planner.plan.JoinType.LEFT;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.trino.sql.ir.Constant;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.CorrelatedJoinNode;
import io.trino.sql.planner.plan.JoinType;
import io.trino.sql.planner.plan.PlanNode;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NullRowGuardHoistingTest extends TestingPlans {
  private static final String GUARD = "a IS NOT NULL";

  private final Set<PlanNode> guards = Sets.newIdentityHashSet();
  private final PlanNode oneRowBody = aggregate(table);

  @Test
  void anInnerJoinDropsTheOuterRow() {
    assertPlan(
        hoist(join(INNER, "true", outer, project("x", guarded(GUARD, table)))),
        join(INNER, "true", filter(GUARD, outer), project("x", table)));
  }

  @Test
  void aLeftJoinFindsNoMatch() {
    assertPlan(
        hoist(join(LEFT, "x > b", outer, guarded(GUARD, table))),
        join(LEFT, "x > b AND " + GUARD, outer, table));
  }

  @Test
  void aLeftJoinToOneRowGivesNulls() {
    assertPlan(
        hoist(join(LEFT, "true", outer, guarded(GUARD, oneRowBody))), withNulls(LEFT, oneRowBody));
  }

  @Test
  void aScalarSubqueryKeepsTheOuterRow() {
    assertPlan(
        hoist(join(INNER, "true", outer, singleRow(guarded(GUARD, oneRowBody)))),
        withNulls(INNER, singleRow(oneRowBody)));
  }

  @Test
  void aScalarSubqueryOfSeveralColumnsKeepsTheOuterRow() {
    PlanNode row = project("y := abs(x)", singleRow(guarded(GUARD, oneRowBody)));

    assertPlan(
        hoist(join(INNER, "true", outer, row)),
        project("a; b; y := abs(x)", withNulls(INNER, singleRow(oneRowBody))));
  }

  @Test
  void aGuardStaysWhereMovingItWouldChangeTheRows() {
    for (CorrelatedJoinNode join :
        List.of(
            join(INNER, "true", outer, singleRow(guarded(GUARD, table))),
            join(INNER, "true", outer, aggregate(guarded(GUARD, table))),
            join(INNER, "true", outer, guarded("x IS NOT NULL", table)),
            join(FULL, "true", outer, guarded(GUARD, table)))) {
      assertThat(hoist(join)).isSameAs(join);
    }
  }

  @Test
  void aFilterOfTheBodyIsNoGuard() {
    CorrelatedJoinNode join = join(INNER, "true", outer, filter(GUARD, table));
    assertThat(hoist(join)).isSameAs(join);
  }

  private PlanNode guarded(String condition, PlanNode body) {
    PlanNode guard = filter(condition, body);
    guards.add(guard);
    return guard;
  }

  private PlanNode withNulls(JoinType type, PlanNode subquery) {
    return nodes.project(
        join(type, "true", outer, project("x_0 := x", subquery)),
        Assignments.builder()
            .putIdentities(outer.getOutputSymbols())
            .put(symbol("x"), ifExpression(ir(GUARD), ir("x_0"), new Constant(BIGINT, null)))
            .build());
  }

  private PlanNode hoist(CorrelatedJoinNode join) {
    return new NullRowGuardHoisting(nodes, guards).hoist(join);
  }
}
