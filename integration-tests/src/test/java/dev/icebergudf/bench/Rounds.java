package dev.icebergudf.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
  private static final double LOWEST_TARGET = 0.5;

  /** A few rounds can agree by luck, so a narrow interval ends the run only after this many. */
  private static final int CONVINCING_ROUNDS = 30;

  /** A rival that is this many times slower than the other is timed in the first rounds only. */
  private static final double HOPELESS = 1.25;

  private static final int FIRST_ROUNDS = 3;

  /** Each statement gets an equal share of the time, so that a slow one starves no other. */
  void warmUp(List<Samples> statements) {
    Duration share = warmUp.dividedBy((long) FIRST_ROUNDS * statements.size());
    for (int round = 1; round <= FIRST_ROUNDS; round++) {
      for (Samples statement : statements) {
        while (statement.total() < share.toMillis() * round) {
          statement.take();
        }
      }
    }
  }

  /** Times a statement against one or two rivals, and returns the faster of them. */
  Samples measure(Samples ours, List<Samples> rivals) {
    List<Samples> order = new ArrayList<>(rivals);
    order.add(ours);
    order.forEach(Samples::clear);
    Instant end = Instant.now().plus(limit);
    while (ours.rounds() < FIRST_ROUNDS) {
      round(order);
    }
    double best = faster(rivals).median();
    List<Samples> close = rivals.stream().filter(each -> each.median() <= HOPELESS * best).toList();
    order.removeIf(each -> each != ours && !close.contains(each));
    while (!isSettled(ours, faster(close))
        && (ours.rounds() < LEAST_ROUNDS || Instant.now().isBefore(end))) {
      round(order);
    }
    return faster(close);
  }

  private static Samples faster(List<Samples> statements) {
    return Collections.min(statements, Comparator.comparingDouble(Samples::median));
  }

  private static boolean isSettled(Samples ours, Samples rival) {
    Ratio ratio = ours.over(rival);
    return ratio.high() < LOWEST_TARGET
        || (ours.rounds() >= CONVINCING_ROUNDS && ratio.width() < WIDEST_INTERVAL);
  }

  private static void round(List<Samples> order) {
    order.forEach(Samples::take);
    Collections.rotate(order, 1);
  }
}
