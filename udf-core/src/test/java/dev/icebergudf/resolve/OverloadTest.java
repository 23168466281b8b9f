package dev.icebergudf.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icebergudf.testing.FunctionDraft;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OverloadTest {
  private static final Map<String, String> BODIES = Map.of("ANSI", "41", "trino", "42");

  private static Overload open(String name, Map<String, String> settings) {
    return FunctionDraft.of("ns." + name + "(x:int) int")
        .is(BODIES)
        .overloads("trino", settings)
        .get(0);
  }

  private static Overload secure(Map<String, String> settings) {
    return FunctionDraft.of("ns.hidden(x:int) int")
        .secure()
        .is(BODIES)
        .overloads("trino", settings)
        .get(0);
  }

  @Test
  void takesTheFirstConfiguredDialectThatHasABody() {
    assertThat(open("f", Map.of()).body().sql()).isEqualTo("42");
    assertThat(open("f", Map.of("dialects", "presto, ansi, trino")).body().sql()).isEqualTo("41");
  }

  @Test
  void neverFallsBackToAnotherDialect() {
    assertThatThrownBy(open("f", Map.of("dialects", "spark"))::body)
        .hasMessage(
            "Cannot call udf.ns.f(x int), version 1: it has no body in dialect spark;"
                + " its dialects are ANSI, trino");
  }

  @Test
  void refusesBadSettingsByName() {
    assertThatThrownBy(() -> open("f", Map.of("dialects", " , "))).hasMessageContaining("dialects");
    assertThatThrownBy(() -> open("f", Map.of("allow-secure-inlining", "yes")))
        .hasMessageContainingAll("allow-secure-inlining", "yes");
  }

  @Test
  void anErrorNamesSignatureVersionDialectAndCause() {
    RuntimeException cause = new RuntimeException();
    assertThat(open("f", Map.of()).invalidBody("no column y", cause))
        .hasMessage("Cannot call udf.ns.f(x int), version 1, dialect trino: no column y")
        .hasCause(cause);
  }

  @Test
  void aSecureBodyIsNeverShown() {
    Overload secure = secure(Map.of());
    assertThat(secure.invalidBody("near 42", new RuntimeException("42")))
        .hasMessageNotContaining("42")
        .hasNoCause();
    assertThat(secure.describe(true)).contains("Secure: true").noneMatch(s -> s.contains("42"));
    assertThat(open("f", Map.of()).describe(true)).contains("Body: 42");
    assertThatThrownBy(secure::checkInlinable).hasMessageContaining("allow-secure-inlining");
    assertThatCode(secure(Map.of("allow-secure-inlining", "TRUE"))::checkInlinable)
        .doesNotThrowAnyException();
  }

  @Test
  void recursionIsRefusedByName() {
    CallChain chain = CallChain.EMPTY.enter(open("a", Map.of())).enter(open("b", Map.of()));
    assertThatThrownBy(() -> chain.enter(open("a", Map.of())))
        .hasMessageEndingWith("recursion is not supported: udf.ns.a -> udf.ns.b -> udf.ns.a");
  }

  @Test
  void oneOverloadMayCallAnother() {
    List<Overload> both =
        FunctionDraft.of("ns.f(x:int) int")
            .is("1")
            .or("(x:long) int")
            .is("2")
            .overloads("trino", Map.of());
    assertThat(CallChain.EMPTY.enter(both.get(0)).enter(both.get(1)))
        .hasToString(both.get(0).name() + " -> " + both.get(1).name());
  }

  @Test
  void aChainHidesWhatASecureFunctionCalls() {
    CallChain chain =
        CallChain.EMPTY
            .enter(open("a", Map.of()))
            .enter(secure(Map.of()))
            .enter(open("b", Map.of()));
    assertThat(chain).hasToString("udf.ns.a -> udf.ns.hidden -> ...");
  }

  @Test
  void aChainIsBounded() {
    CallChain chain = CallChain.EMPTY;
    for (int i = 0; i < 64; i++) {
      chain = chain.enter(open("f" + i, Map.of()));
    }
    CallChain full = chain;
    assertThatThrownBy(() -> full.enter(open("last", Map.of()))).hasMessageContaining("64 deep");
  }
}
