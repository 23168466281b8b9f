package dev.icebergudf.trino.inliner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.trino.sql.planner.plan.ApplyNode;
import io.trino.sql.planner.plan.PlanNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExistsLimitsTest extends TestingPlans {
  private final PlanNode matches = filter("abs(x) = a", table);

  @Test
  void aLimitGoesWithItsSort() {
    assertPlan(
        ExistsLimits.remove(exists(project("x", limit(1, sort(matches))))),
        exists(project("x", matches)));
  }

  @Test
  void aLimitOfALimitGoesToo() {
    assertPlan(
        ExistsLimits.remove(exists(limit(1, project("x", limit(3, matches))))),
        exists(project("x", matches)));
  }

  @Test
  void aLimitGoesFromUnderAConditionOnTheOuterRow() {
    assertPlan(
        ExistsLimits.remove(exists(filter("b > 0", limit(2, matches)))),
        exists(filter("b > 0", matches)));
  }

  @Test
  void aLimitThatDecidesWhetherThereAreRowsStays() {
    for (PlanNode subquery :
        List.of(
            limit(0, matches),
            filter("y = 3", limit(1, sort(matches))),
            filter("random() < 0.5E0", limit(1, matches)),
            groupByX(limit(1, matches)))) {
      ApplyNode exists = exists(subquery);
      assertThat(ExistsLimits.remove(exists)).isSameAs(exists);
    }
  }
}
