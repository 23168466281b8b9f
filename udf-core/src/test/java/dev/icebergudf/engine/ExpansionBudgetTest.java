package dev.icebergudf.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.resolve.ResolutionException.Reason;
import dev.icebergudf.testing.FunctionDraft;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExpansionBudgetTest {
  private final Overload call =
      FunctionDraft.of("ns.f() int").is("1").overloads("trino", Map.of()).get(0);
  private final ExpansionBudget budget = new ExpansionBudget(call, () -> 2_000);

  @Test
  void refusesEarlyWhatTheForecastPutsPastTheLimit() {
    ExpansionBudget doomed = new ExpansionBudget(call, () -> 2_001);
    for (int i = 0; i < 99; i++) {
      doomed.spendBody();
    }

    assertThatThrownBy(doomed::spendBody).hasMessageEndingWith("more than 2,000 bodies");
  }

  @Test
  void refusesTheFirstBodyPastTheLimit() {
    for (int i = 0; i < 2_000; i++) {
      budget.spendBody();
    }

    assertThatThrownBy(budget::spendBody)
        .isInstanceOfSatisfying(
            ResolutionException.class, e -> assertThat(e.reason()).isEqualTo(Reason.TOO_LARGE))
        .hasMessage(
            "Cannot call udf.ns.f(), version 1, dialect trino: written out, it has more than 2,000 bodies");
  }

  @Test
  void addsUpNodes() {
    budget.spendNodes(60_000);
    budget.spendNodes(40_000);

    assertThatThrownBy(() -> budget.spendNodes(1)).hasMessageEndingWith("more than 100,000 nodes");
  }

  @Test
  void aHugeCountDoesNotWrapAround() {
    budget.spendNodes(1);

    assertThatThrownBy(() -> budget.spendNodes(Long.MAX_VALUE)).hasMessageEndingWith("nodes");
  }
}
