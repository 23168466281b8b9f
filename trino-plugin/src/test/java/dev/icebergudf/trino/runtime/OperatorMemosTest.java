package dev.icebergudf.trino.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.trino.spi.connector.ConnectorSession;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatorMemosTest {
  @Test
  void anOperatorKeepsItsMemoAndSharesItWithNoOther() {
    ConnectorSession operator = newSession();
    Object function = new Object();

    assertThat(OperatorMemos.of(operator).slotOf(function))
        .isSameAs(OperatorMemos.of(operator).slotOf(function))
        .isNotSameAs(OperatorMemos.of(operator).slotOf(new Object()))
        .isNotSameAs(OperatorMemos.of(newSession()).slotOf(function));
  }

  @Test
  void theMemosOfAnOperatorStayWithinOneBound() {
    OperatorMemos memos = OperatorMemos.of(newSession());
    List<OperatorMemos.Slot> slots = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      slots.add(memos.slotOf(new Object()));
      for (int row = 0; row < 100; row++) {
        slots.getLast().memo.find(new byte[] {(byte) row}, 1);
        slots.getLast().memo.keep("result", 40_000);
      }
      assertThat(slots.stream().mapToLong(slot -> slot.memo.bytes()).sum())
          .isBetween(1L, OperatorMemos.MAX_BYTES);
    }
  }

  /** Only its identity counts. */
  private static ConnectorSession newSession() {
    return Reflection.newProxy(
        ConnectorSession.class,
        (proxy, method, arguments) -> {
          throw new UnsupportedOperationException(method.getName());
        });
  }
}
