package dev.icebergudf.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Runs statements in turn, round after round, so that drift in the machine falls on all alike.
 *
 * @param limit the time after which a ratio is reported however wide its interval still is
 */
record Rounds(Duration warmUp, Duration limit) {
  private static final int LEAST_ROUNDS = 10;

  /** An interval this narrow cannot hold both 1.00 and 1.05. */
  private static final double WIDEST_INTERVAL = 0.05;

  /** An interval wholly below this meets every target, however wide it is. */
  private static final double LOWEST_TARGET = 0.8;

  /** A few rounds can agree by luck, so a narrow interval ends the run only after this many. */
  private static final int CONVINCING_ROUNDS = 30;

  void warmUp(List<Samples> statements) {
    Instant end = Instant.now().plus(warmUp);
    do {
      statements.forEach(Samples::take);
    } while (Instant.now().isBefore(end));
  }

  /** The others, which are there for scale, take part in the first rounds only. */
  void measure(Samples base, Samples ours, List<Samples> others) {
    List<Samples> order = new ArrayList<>(List.of(base, ours));
    order.addAll(others);
    order.forEach(Samples::take);
    order.forEach(Samples::clear);
    Instant end = Instant.now().plus(limit);
    while (ours.rounds() < LEAST_ROUNDS) {
      round(order);
    }
    order.removeAll(others);
    while (Instant.now().isBefore(end)
        && (ours.rounds() < CONVINCING_ROUNDS || !isSettled(ours.over(base)))) {
      round(order);
    }
  }

  private static boolean isSettled(Ratio ratio) {
    return ratio.width() < WIDEST_INTERVAL || ratio.high() < LOWEST_TARGET;
  }

  private static void round(List<Samples> order) {
    order.forEach(Samples::take);
    Collections.rotate(order, 1);
  }
}
