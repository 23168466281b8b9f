package dev.icebergudf.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.resolve.Overload;
import dev.icebergudf.resolve.ResolutionException;
import dev.icebergudf.resolve.ResolutionException.Reason;
import dev.icebergudf.testing.FunctionDraft;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AvailabilityTest {
  private final Availability inlining = TestEngine.POOR.availability(true);

  @Test
  void namesEachTypeThatTheEngineLacksOnce() {
    Overload overload =
        overload(FunctionDraft.of("ns.f(a:time,b:int,c:time) list<timestamp_ns>").is("a"));
    assertThatThrownBy(() -> inlining.check(overload))
        .hasMessageEndingWith(": Test has no type for time or list<timestamp_ns>");
  }

  @Test
  void givesTheFirstReasonOfTypesSecrecyDialectAndBody() {
    assertThat(reason(FunctionDraft.of("ns.f() time").secure().in("flink").is("bad")))
        .contains(Reason.UNSUPPORTED);
    assertThat(reason(FunctionDraft.of("ns.f() int").secure().in("flink").is("bad")))
        .contains(Reason.SECURE);
    assertThat(reason(FunctionDraft.of("ns.f() int").in("flink").is("bad")))
        .contains(Reason.MISSING_DIALECT);
    assertThat(reason(FunctionDraft.of("ns.f() int").is("bad"))).contains(Reason.INVALID_BODY);
    assertThat(reason(FunctionDraft.of("ns.f() int").is("1"))).isEmpty();
  }

  @Test
  void aSecureBodyRunsWhereNoPlanShowsItOrTheCatalogAllowsThat() {
    FunctionDraft secure = FunctionDraft.of("ns.f() int").secure().is("1");
    assertThat(TestEngine.POOR.availability(false).obstacle(overload(secure))).isEmpty();
    Overload allowed = secure.overloads("trino", Map.of("allow-secure-inlining", "true")).get(0);
    assertThat(inlining.obstacle(allowed)).isEmpty();
  }

  private Optional<Reason> reason(FunctionDraft draft) {
    return inlining.obstacle(overload(draft)).map(ResolutionException::reason);
  }

  private static Overload overload(FunctionDraft draft) {
    return draft.overloads("trino", Map.of()).get(0);
  }
}
