package dev.icebergudf.bench;

import com.google.common.math.Quantiles;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** Measurements of one thing, in milliseconds. */
record Samples(List<Double> millis) {
  private static final int LEAST_WARM_UP_ROUNDS = 2;
  private static final int LEAST_ROUNDS = 7;

  /**
   * Measures several things in turn, round after round, so that drift in the machine falls on all
   * alike. It warms up for the given time, and then measures for as long again.
   */
  static <K> Map<K, Samples> inTurn(Map<K, DoubleSupplier> measures, Duration time) {
    rounds(measures, time, LEAST_WARM_UP_ROUNDS);
    return rounds(measures, time, LEAST_ROUNDS);
  }

  static double wallMillis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  private static <K> Map<K, Samples> rounds(
      Map<K, DoubleSupplier> measures, Duration time, int least) {
    Map<K, Samples> samples = new LinkedHashMap<>();
    measures.keySet().forEach(key -> samples.put(key, new Samples(new ArrayList<>())));
    List<K> order = new ArrayList<>(measures.keySet());
    Instant end = Instant.now().plus(time);
    for (int round = 0; round < least || Instant.now().isBefore(end); round++) {
      order.forEach(key -> samples.get(key).millis.add(measures.get(key).getAsDouble()));
      Collections.rotate(order, 1);
    }
    return samples;
  }

  double median() {
    return Quantiles.median().compute(millis);
  }

  /** The ratio of this median to another's. */
  String over(Samples other) {
    return String.format(Locale.ROOT, "%.2f", median() / other.median());
  }

  /** The median, and the first and third quartiles. */
  @Override
  public String toString() {
    Map<Integer, Double> quartiles = Quantiles.quartiles().indexes(1, 3).compute(millis);
    return String.format(
        Locale.ROOT, "%,.1f (%,.1f to %,.1f)", median(), quartiles.get(1), quartiles.get(3));
  }
}
