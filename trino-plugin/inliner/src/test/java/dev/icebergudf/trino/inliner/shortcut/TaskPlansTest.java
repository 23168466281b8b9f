package dev.icebergudf.trino.inliner.shortcut;

import static io.trino.spi.type.BigintType.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icebergudf.trino.inliner.ir.TestingIr;
import io.trino.sql.DynamicFilters;
import io.trino.sql.ir.Expression;
import io.trino.sql.ir.IrUtils;
import io.trino.sql.planner.PlanNodeIdAllocator;
import io.trino.sql.planner.Symbol;
import io.trino.sql.planner.plan.DynamicFilterId;
import io.trino.sql.planner.plan.FilterNode;
import io.trino.sql.planner.plan.PlanNode;
import io.trino.sql.planner.plan.ValuesNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskPlansTest extends TestingShortcuts {
  private static final Symbol A = new Symbol(BIGINT, "a");
  private static final Symbol B = new Symbol(BIGINT, "b");
  private static final String LARGE = tiers(10, "a", "b") + " % 2 = 0";

  private final PlanNodeIdAllocator ids = new PlanNodeIdAllocator();
  private final PlanNode rows = new ValuesNode(ids.getNextId(), List.of(A, B), List.of());

  @Test
  void aTaskStillSeesADynamicFilter() {
    Expression dynamic =
        DynamicFilters.createDynamicFilterExpression(
            context.planner().getMetadata(),
            new DynamicFilterId("df"),
            BIGINT,
            A.toSymbolReference());

    Expression sent = sent(IrUtils.and(optimized(LARGE), dynamic));

    assertThat(routines(sent)).hasSize(1);
    assertThat(IrUtils.extractConjuncts(sent)).contains(dynamic);
  }

  @Test
  void aFilterOfSimpleTermsStaysColumnar() {
    Expression simple =
        optimized(
            IntStream.range(0, 100)
                .mapToObj(i -> "(a = " + i + " AND b > " + i + ")")
                .collect(Collectors.joining(" OR ")));

    assertThat(sent(simple)).isSameAs(simple);
  }

  @Test
  void aPlanThatWasNotPreparedIsSentAsItIs() {
    FilterNode filter = new FilterNode(ids.getNextId(), rows, optimized(LARGE));

    assertThat(TaskPlans.hasShortcut(filter)).isFalse();
  }

  @Test
  void aBoundValueIsAShortcutThoughItNeedsNoRoutine() {
    Expression repeated = optimized("IF(abs(a - b) < 9, abs(a - b), abs(a - b) * 2) = 4");
    FilterNode filter = new FilterNode(ids.getNextId(), rows, repeated);
    new StatementShortcuts(context, USUAL).prepare(filter);

    assertThat(TaskPlans.hasShortcut(filter)).isTrue();
    assertThat(TestingIr.calls("abs", ((FilterNode) TaskPlans.forTask(filter)).getPredicate()))
        .isOne();
  }

  private Expression sent(Expression condition) {
    FilterNode filter = new FilterNode(ids.getNextId(), rows, condition);
    new StatementShortcuts(context, USUAL).prepare(filter);
    return ((FilterNode) TaskPlans.forTask(filter)).getPredicate();
  }
}
