package dev.icebergudf.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Random;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;

class MemoTest {
  private final ByteBuffer buffer = ByteBuffer.allocate(64);
  private Memo<Long> memo = new Memo<>(Memo.MAX_BYTES);
  private int lookups;
  private int computed;
  private long mostBytes;

  @Test
  void computesEachRepeatedValueOnce() {
    run(100_000, row -> row % 2_000);

    assertThat(computed).isEqualTo(2_000);
  }

  @Test
  void looksUpFewRowsWhereNothingRepeats() {
    run(2_000_000, row -> row);

    assertThat(lookups).isLessThan(40_000);
  }

  @Test
  void startsAgainOnceValuesRepeat() {
    run(10_000, row -> row);
    run(Memo.FIRST_REST, row -> 7);
    computed = 0;
    run(10_000, row -> 7);

    assertThat(computed).isZero();
  }

  @Test
  void followsSortedAndSkewedInputWithinItsBound() {
    memo = new Memo<>(100_000);
    run(500_000, row -> row / 10);
    assertThat(computed).isEqualTo(50_000);

    computed = 0;
    Random random = new Random(1);
    run(500_000, row -> random.nextBoolean() ? -random.nextInt(20) : row);
    assertThat(computed).isLessThan(270_000);
    assertThat(mostBytes).isBetween(90_000L, 100_000L);
  }

  @Test
  void keepsNoResultThatIsLargerThanItsBound() {
    assertThat(memo.find(buffer.array(), 8)).isNull();
    memo.keep(1L, Memo.MAX_BYTES);

    assertThat(memo.find(buffer.array(), 8)).isNull();
  }

  @Test
  void tellsAKeyFromALongerOneThatStartsAlike() {
    assertThat(memo.find(buffer.array(), 8)).isNull();
    memo.keep(1L, 8);

    assertThat(memo.find(buffer.array(), 16)).isNull();
    assertThat(memo.find(buffer.array(), 8)).isEqualTo(1L);
  }

  private void run(int rows, IntToLongFunction values) {
    for (int row = 0; row < rows; row++) {
      long value = values.applyAsLong(row);
      if (!memo.isOn()) {
        computed++;
        continue;
      }
      lookups++;
      Long found = memo.find(buffer.putLong(0, value).array(), Long.BYTES);
      if (found == null) {
        computed++;
        memo.keep(-value, Long.BYTES);
        mostBytes = Math.max(mostBytes, memo.bytes());
      } else {
        assertThat(found).isEqualTo(-value);
      }
    }
  }
}
