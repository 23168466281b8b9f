package dev.icebergudf.trino.inliner.plan;

import static io.trino.sql.ir.IrExpressions.ifExpression;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.trino.sql.ir.Constant;
import io.trino.sql.planner.plan.Assignments;
import io.trino.sql.planner.plan.PlanNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NullRowGuardTest extends TestingPlans {
  private final Set<PlanNode> guards = Sets.newIdentityHashSet();

  @Test
  void aBodyThatMayHaveRowsOnANullIsFiltered() {
    for (PlanNode body :
        List.of(table, filter("x = a OR y = b", table), aggregate(filter("x = a", table)))) {
      PlanNode guarded = guard(body, "a");
      assertPlan(guarded, filter("a IS NOT NULL", body));
      assertThat(guards).contains(guarded);
    }
  }

  @Test
  void aBodyThatHasNoRowsOnANullIsLeftAlone() {
    PlanNode matches = filter("x = a", table);
    for (PlanNode body : List.of(matches, limit(1, sort(matches)), groupByX(matches))) {
      assertThat(guard(body, "a")).isSameAs(body);
    }
  }

  @Test
  void onlyTheArgumentsThatNeedItAreChecked() {
    PlanNode body = filter("x = a", table);
    assertPlan(guard(body, "a", "b", "1"), filter("b IS NOT NULL", body));
  }

  @Test
  void anUnnestIsGivenNullInPlaceOfAFilter() {
    assertPlan(
        guard(unnest(project("xs := ARRAY[a, b]", oneRow())), "a"),
        unnest(
            nodes.project(
                oneRow(),
                Assignments.of(
                    symbol("xs"),
                    ifExpression(
                        ir("a IS NOT NULL"),
                        ir("ARRAY[a, b]"),
                        new Constant(symbol("xs").type(), null))))));
    assertThat(guards).isEmpty();
  }

  private PlanNode guard(PlanNode body, String... arguments) {
    return new NullRowGuard(nodes, guards)
        .guard(body, body, Stream.of(arguments).map(TestingPlans::ir).toList());
  }
}
