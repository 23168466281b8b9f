package dev.icebergudf.cli.testing.verifier;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.generator.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How the two sides of a pair did on some inputs.
 *
 * @param isConclusive false if the sides agree only because hardly any input gave a value
 * @param examples the smallest call whose answers differ, and the smallest that one side fails
 */
record Comparison(Tally tally, boolean isConclusive, List<Example> examples) {
  static final int BATCH_SIZE = 200;

  /** A batch in which each call is written out costs as much as so many others. */
  private static final int WRITTEN_OUT_COST = 5;

  private static final int MAX_SHRINK_STEPS = 4;

  /**
   * A mismatch to show.
   *
   * @param user whom the call ran as, if not as the usual user
   * @param isConfirmed whether the call differs on its own too, and not only within a batch
   */
  record Example(Mismatch mismatch, Optional<String> user, boolean isConfirmed) {
    String call(Routine routine) {
      return mismatch.call(routine) + user.map(name -> " as the user " + name).orElse("");
    }

    List<String> details(String leftName, String rightName) {
      List<String> lines = new ArrayList<>(mismatch.results(leftName, rightName));
      if (!isConfirmed) {
        lines.add(
            "That is among other calls in one query. On its own, the call gives no difference.");
      }
      return lines;
    }
  }

  /**
   * Compares as each of the inputs' users in turn, until one meets a mismatch.
   *
   * @param pairs gives a pair that has no results yet
   */
  static Comparison of(List<Session> sessions, Supplier<RunnerPair> pairs, Inputs inputs) {
    Tally tally = Tally.NONE;
    boolean isConclusive = false;
    for (Optional<String> user : inputs.users()) {
      Comparison one = Session.asUser(sessions, user, () -> of(pairs.get(), inputs, user));
      tally = tally.plus(one.tally());
      isConclusive |= one.isConclusive();
      if (!one.examples().isEmpty()) {
        return new Comparison(tally, true, one.examples());
      }
    }
    return new Comparison(tally, isConclusive, List.of());
  }

  private static Comparison of(RunnerPair pair, Inputs inputs, Optional<String> user) {
    List<List<Input>> batches = Lists.partition(inputs.all(), BATCH_SIZE);
    List<Input> compared = new ArrayList<>();
    for (int i = 0;
        i < batches.size() && pair.mismatches(compared).isEmpty();
        i += pair.writesCallsOut() ? WRITTEN_OUT_COST : 1) {
      compared.addAll(pair.run(batches.get(i)));
    }
    Tally tally = tally(pair, inputs, compared);
    if (tally.mismatched() == 0 && tally.hasFewValues()) {
      // A parser that took one text may well take others like it.
      List<Input> more = new ArrayList<>(inputs.around(answered(pair, compared)));
      more.removeAll(compared);
      compared.addAll(pair.run(more));
      tally = tally(pair, inputs, compared);
    }
    List<Mismatch> mismatches = new ArrayList<>(pair.mismatches(compared));
    if (mismatches.isEmpty() && tally.excused() > 0) {
      // An excused input may show a second difference too, which a smaller one then shows alone.
      mismatches.addAll(pair.mismatches(pair.run(inputs.smallerThan(pair.excused(compared)))));
    }
    List<Example> examples = new ArrayList<>();
    // A wrong answer should not hide behind an error on a smaller input.
    for (boolean failure : List.of(false, true)) {
      smallest(mismatches, failure)
          .map(found -> shrink(pair, inputs, found, MAX_SHRINK_STEPS))
          .ifPresent(found -> examples.add(confirm(pair, found, user)));
    }
    boolean isConclusive =
        !tally.hasFewValues()
            || (inputs.isAnswerConstant() && tally.errors() == 0)
            || answered(pair, compared).stream().anyMatch(inputs::isKey);
    return new Comparison(tally, isConclusive, examples);
  }

  private static Tally tally(RunnerPair pair, Inputs inputs, List<Input> compared) {
    return new Tally(
        compared.size(),
        pair.mismatches(compared).size(),
        pair.excused(compared).size(),
        (int) compared.stream().filter(pair::failsInBoth).count(),
        answered(pair, compared).size(),
        inputs.isRepeatable() ? 0 : compared.size());
  }

  private static List<Input> answered(RunnerPair pair, List<Input> inputs) {
    return inputs.stream().filter(pair::agreeOnContent).toList();
  }

  private static Mismatch shrink(RunnerPair pair, Inputs inputs, Mismatch found, int steps) {
    if (steps == 0) {
      return found;
    }
    return smallest(
            pair.mismatches(pair.run(inputs.smallerThan(List.of(found.input())))),
            found.isFailure())
        .map(next -> shrink(pair, inputs, next, steps - 1))
        .orElse(found);
  }

  private static Optional<Mismatch> smallest(List<Mismatch> mismatches, boolean failure) {
    return mismatches.stream().filter(each -> each.isFailure() == failure).findFirst();
  }

  private static Example confirm(RunnerPair pair, Mismatch found, Optional<String> user) {
    Optional<Mismatch> alone = pair.confirm(found.input());
    return new Example(alone.orElse(found), user, alone.isPresent());
  }
}
