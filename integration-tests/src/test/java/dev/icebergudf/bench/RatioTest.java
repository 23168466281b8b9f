package dev.icebergudf.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RatioTest {
  private final Random random = new Random(7);

  @Test
  void theIntervalHoldsTheTrueRatioNineteenTimesInTwenty() {
    assertThat(
            Stream.generate(() -> measure(1.05, 40))
                .limit(1000)
                .filter(ratio -> ratio.low() <= 1.05 && 1.05 <= ratio.high())
                .count())
        .isBetween(930L, 975L);
  }

  @Test
  void enoughRoundsTellFivePercentApartDespiteDriftAndPauses() {
    Ratio ratio = measure(1.05, 400);
    assertThat(ratio.low()).isGreaterThan(1);
    assertThat(ratio.width()).isLessThan(0.05);
  }

  /**
   * The machine gets slower all along, each time is off by a tenth, and one in twenty is tripled.
   */
  private Ratio measure(double ratio, int rounds) {
    List<Double> times = new ArrayList<>();
    List<Double> baseTimes = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      times.add(noisy((100 + round) * ratio));
      baseTimes.add(noisy(100 + round));
    }
    return Ratio.ofRounds(times, baseTimes);
  }

  private double noisy(double millis) {
    return millis * Math.exp(random.nextGaussian() / 10) * (random.nextInt(20) == 0 ? 3 : 1);
  }
}
