package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.planner.plan.JoinType.LEFT;

import io.trino.sql.planner.plan.PlanNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookupKeysTest extends TestingPlans {
  @ParameterizedTest
  @ValueSource(strings = {"abs(x) = abs(a)", "abs(a) = abs(x)"})
  void bothSidesOfAnEqualityBecomeColumns(String condition) {
    assertPlan(
        rewrite(limit(1, filter(condition, table))),
        join(
            LEFT,
            "true",
            project("a; b; key_0 := abs(a)", outer),
            limit(
                1, project("x; y", filter("key = key_0", project("x; y; key := abs(x)", table))))));
  }

  @Test
  void aTermOfTheTableAloneIsAppliedBeforeAKeyCanFail() {
    assertPlan(
        rewrite(limit(1, sort(filter("y / x = a AND x > y", table)))),
        join(
            LEFT,
            "true",
            project("a; b", outer),
            limit(
                1,
                sort(
                    project(
                        "x; y",
                        filter(
                            "key = a", project("x; y; key := y / x", filter("x > y", table))))))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"x = a", "abs(x) < a", "x + a = b", "x = random(a)"})
  void anyOtherConditionIsLeftAlone(String condition) {
    PlanNode subquery = limit(1, filter(condition, table));
    assertPlan(rewrite(subquery), join(LEFT, "true", outer, subquery));
  }

  @Test
  void aFilterThatNoLimitFollowsIsLeftAlone() {
    PlanNode subquery = filter("abs(x) = a", limit(1, table));
    assertPlan(rewrite(subquery), join(LEFT, "true", outer, subquery));
  }

  private PlanNode rewrite(PlanNode subquery) {
    return LookupKeys.project(nodes, join(LEFT, "true", outer, subquery));
  }
}
