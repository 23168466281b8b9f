package dev.icebergudf.cli.testing.inputs;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.sandbox.result.Result;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Calls one overload in one engine, and remembers the outcomes. */
final class Caller {
  /** How many inputs are tried where each call must be written out. */
  static final int FEW = 24;

  private static final int MOST_DIVISIONS = 12;

  private final Session session;
  private final Target target;
  private final Map<Input, Outcome> outcomes = new HashMap<>();
  private Batch batch;
  private boolean batchWorks;

  Caller(Session session, Target target) {
    this.session = session;
    this.target = target;
    batch = Batch.ways(target, session.dialect()).get(0);
  }

  Optional<Outcome> outcome(Input input) {
    return Optional.ofNullable(outcomes.get(input));
  }

  boolean takesFew() {
    return batch.constants();
  }

  /** Those of the inputs that have no outcome yet. */
  List<Input> open(List<Input> inputs) {
    return inputs.stream().filter(input -> !outcomes.containsKey(input)).toList();
  }

  /**
   * Tries the open inputs in one statement. One error that cannot be caught leaves them all open.
   */
  boolean call(List<Input> all) {
    List<Input> inputs = open(all);
    if (inputs.size() <= 1) {
      inputs.forEach(input -> outcomes.put(input, callAlone(input)));
      return true;
    }
    if (takesFew() && inputs.size() > FEW) {
      return false;
    }
    if (session.runGenerated(batch.query(inputs)) instanceof Result.Rows result) {
      batchWorks = true;
      if (result.rows().size() > Batch.MOST_ROWS) {
        return false;
      }
      Streams.forEachPair(
          inputs.stream(), batch.outcomes(inputs.size(), result.rows()).stream(), outcomes::put);
      return true;
    }
    return changeWay(inputs.subList(0, 2)) && call(inputs);
  }

  /** Makes the call as a test would. The outcome is not remembered. */
  Outcome callAlone(Input input) {
    List<String> arguments =
        new SqlLiterals(session.dialect()).arguments(input, target.overload().signature());
    Result result = session.runGenerated(Batch.alone(target, session.dialect(), arguments));
    return result instanceof Result.Rows answer
        ? Outcome.of(answer.rows(), target.isTable())
        : new Outcome.Failed(((Result.Failure) result).message());
  }

  /**
   * Halves a batch that has failed, again and again, for as many outcomes as a few statements give.
   */
  void divide(List<Input> inputs) {
    List<Input> byKind =
        open(inputs).stream()
            .sorted(Comparator.comparing(Input::kind).thenComparing(Input.SMALLEST_FIRST))
            .toList();
    Deque<List<Input>> waiting = new ArrayDeque<>(halves(byKind));
    for (int i = 0; i < MOST_DIVISIONS && !waiting.isEmpty(); i++) {
      List<Input> some = waiting.remove();
      if (!call(some)) {
        waiting.addAll(halves(some));
      }
    }
  }

  /** Calls inputs that should all succeed, from the smallest up to the first that does not. */
  void callUpToAFailure(List<Input> inputs) {
    List<Input> rest = open(inputs).stream().sorted(Input.SMALLEST_FIRST).toList();
    if (call(rest)) {
      return;
    }
    for (List<Input> half : halves(rest)) {
      callUpToAFailure(half);
      if (!half.stream().allMatch(input -> outcomes.get(input) instanceof Outcome.Answered)) {
        return;
      }
    }
  }

  /** After a first failure, finds out whether the engine refuses this way, whatever the inputs. */
  private boolean changeWay(List<Input> sample) {
    if (batchWorks) {
      return false;
    }
    batchWorks = true;
    Batch failed = batch;
    List<Batch> ways = Batch.ways(target, session.dialect());
    batch =
        ways.subList(0, ways.size() - 1).stream()
            .filter(way -> session.canPlan(way.query(sample)))
            .findFirst()
            .orElse(ways.get(ways.size() - 1));
    return !batch.equals(failed);
  }

  private static List<List<Input>> halves(List<Input> inputs) {
    return Lists.partition(inputs, Math.max(1, (inputs.size() + 1) / 2));
  }
}
