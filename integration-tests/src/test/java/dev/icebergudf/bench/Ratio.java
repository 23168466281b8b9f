package dev.icebergudf.bench;

import com.google.common.math.Stats;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** How many times as long one thing takes as another, with its 95% confidence interval. */
record Ratio(double value, double low, double high) {
  /** The share of the rounds, at each end, that a pause of the machine may have spoilt. */
  private static final double TRIMMED = 0.2;

  /**
   * Divides the two times of each round, so that drift cancels out, and takes the trimmed mean of
   * the logarithms. Its standard error comes from the winsorized variance.
   */
  static Ratio ofRounds(List<Double> times, List<Double> baseTimes) {
    int rounds = Math.min(times.size(), baseTimes.size());
    double[] logs =
        IntStream.range(0, rounds)
            .mapToDouble(i -> Math.log(times.get(i) / baseTimes.get(i)))
            .sorted()
            .toArray();
    int cut = (int) (rounds * TRIMMED);
    int kept = rounds - 2 * cut;
    double mean = Stats.meanOf(Arrays.copyOfRange(logs, cut, cut + kept));
    Stats winsorized =
        Stats.of(Arrays.stream(logs).map(log -> Math.clamp(log, logs[cut], logs[cut + kept - 1])));
    // This is within 3% of Student's t, from two degrees of freedom up.
    double t = 1.96 + 2.3 / (kept - 1) + 4.7 / Math.pow(kept - 1, 2);
    double margin = t * winsorized.sampleStandardDeviation() * Math.sqrt(rounds) / kept;
    return new Ratio(Math.exp(mean), Math.exp(mean - margin), Math.exp(mean + margin));
  }

  static String format(double ratio) {
    return String.format(Locale.ROOT, "%.2f", ratio);
  }

  double width() {
    return high - low;
  }

  @Override
  public String toString() {
    return "%s (%s to %s)".formatted(format(value), format(low), format(high));
  }
}
