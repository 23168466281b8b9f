package dev.icebergudf.cli.testing.verifier;

import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the same calls on two sides, which are two engines or two versions of a routine, with as
 * few statements as its errors allow.
 */
final class RunnerPair {
  /** An error that cannot be caught costs a statement for each input, so only some are made. */
  private static final int MAX_SINGLE_CALLS = 6;

  /** An accepted failure that cannot be caught ends a search, which then goes on past it. */
  private static final int MAX_EXCUSED_FAILURES = 3;

  /** Each call that may depend on the order of evaluation costs a statement, so a batch has few. */
  private static final int MAX_REORDERED_CALLS = 24;

  private final BatchRunner left;
  private final BatchRunner right;
  private final BiPredicate<CallResult, CallResult> agree;
  private final Predicate<Mismatch> isExcused;
  private final Set<Input> reordered = new HashSet<>();

  RunnerPair(
      BatchRunner left,
      BatchRunner right,
      BiPredicate<CallResult, CallResult> agree,
      Predicate<Mismatch> isExcused) {
    this.left = left;
    this.right = right;
    this.agree = agree;
    this.isExcused = isExcused;
  }

  /** Returns those of the inputs that now have a result on both sides. */
  List<Input> run(List<Input> all) {
    List<Input> first = asManyAsFit(all);
    inBoth(runner -> runner.run(first));
    // A side may just have turned out to need constants.
    List<Input> inputs = asManyAsFit(first);
    if (inputs.size() < first.size()) {
      inBoth(runner -> runner.run(inputs));
    }
    if (!left.pending(inputs).isEmpty() && !right.pending(inputs).isEmpty()) {
      right.bisect(inputs);
    }

    repeatAfterCaughtErrors(left, right, inputs);
    repeatAfterCaughtErrors(right, left, inputs);
    // What one side answers, the other should answer too.
    List<Input> onLeft = left.answered(inputs);
    List<Input> onRight = right.answered(inputs);
    int maxReordered = reordered.size() + MAX_REORDERED_CALLS;
    for (int round = 0;
        round < MAX_EXCUSED_FAILURES && (round == 0 || mismatches(inputs).isEmpty());
        round++) {
      inBoth(runner -> runner.runUntilFailure(runner == left ? onRight : onLeft));
      passOverReorderedCalls(inputs, maxReordered);
    }

    if (mismatches(inputs).isEmpty()) {
      List<Input> singles =
          oneOfEachKind(inputs.stream().filter(input -> !isKnown(input)).toList());
      inBoth(runner -> singles.forEach(input -> runner.run(List.of(input))));
      passOverReorderedCalls(inputs, maxReordered);
    }
    return inputs.stream().filter(this::isKnown).toList();
  }

  /** The mismatches that no accepted difference explains, smallest first. */
  List<Mismatch> mismatches(List<Input> inputs) {
    return allMismatches(inputs).filter(isExcused.negate()).toList();
  }

  /** The inputs that show an accepted difference, smallest first. */
  List<Input> excused(List<Input> inputs) {
    return allMismatches(inputs).filter(isExcused).map(Mismatch::input).toList();
  }

  /** Whether both sides gave one value other than NULL, or the same rows other than none. */
  boolean agreeOnContent(Input input) {
    CallResult result = left.result(input);
    return result != null
        && result.hasContent()
        && allMismatches(List.of(input)).findAny().isEmpty();
  }

  boolean writesCallsOut() {
    return left.writesCallsOut() || right.writesCallsOut();
  }

  boolean failsInBoth(Input input) {
    return left.result(input) instanceof CallResult.Failure
        && right.result(input) instanceof CallResult.Failure;
  }

  /** Makes one call with constants, as a test would. */
  Optional<Mismatch> confirm(Input input) {
    Map<BatchRunner, CallResult> results = new ConcurrentHashMap<>();
    inBoth(runner -> results.put(runner, runner.runAlone(input)));
    return compare(input, results.get(left), results.get(right));
  }

  /**
   * After an error that is caught, Spark keeps the keys of a map that it was building, and spoils
   * the next row's. So the calls that differ run again without those that should fail.
   */
  private void repeatAfterCaughtErrors(BatchRunner side, BatchRunner other, List<Input> inputs) {
    if (side.session().dialect() == Dialect.SPARK && side.hasFailures()) {
      side.runAgain(other.answered(mismatches(inputs).stream().map(Mismatch::input).toList()));
    }
  }

  /**
   * No engine promises the order in which it evaluates operands. Where one is null and another
   * fails, a row may get either outcome, so such a call is judged on constants.
   */
  private void passOverReorderedCalls(List<Input> inputs, int maxReordered) {
    for (Mismatch mismatch : mismatches(inputs)) {
      if (!mismatch.isFailure()
          || !mismatch.input().hasNull()
          || reordered.size() == maxReordered
          || confirm(mismatch.input()).isPresent()) {
        return;
      }
      reordered.add(mismatch.input());
    }
  }

  private Stream<Mismatch> allMismatches(List<Input> inputs) {
    return inputs.stream()
        .filter(input -> !reordered.contains(input))
        .sorted(Input.SMALLEST_FIRST)
        .flatMap(input -> compare(input, left.result(input), right.result(input)).stream());
  }

  private Optional<Mismatch> compare(
      Input input, @Nullable CallResult onLeft, @Nullable CallResult onRight) {
    return onLeft == null || onRight == null || agree.test(onLeft, onRight)
        ? Optional.empty()
        : Optional.of(new Mismatch(input, onLeft, onRight));
  }

  private List<Input> asManyAsFit(List<Input> inputs) {
    return writesCallsOut() ? inputs.stream().limit(BatchRunner.MAX_WRITTEN_OUT).toList() : inputs;
  }

  private boolean isKnown(Input input) {
    return left.result(input) != null && right.result(input) != null;
  }

  /** The smallest input of each kind. Of too many kinds, it takes some from all over the range. */
  private static List<Input> oneOfEachKind(List<Input> inputs) {
    Map<String, Input> byKind = new LinkedHashMap<>();
    inputs.stream()
        .sorted(Input.SMALLEST_FIRST)
        .forEach(input -> byKind.putIfAbsent(input.kind(), input));
    List<Input> smallest = List.copyOf(byKind.values());
    int count = Math.min(smallest.size(), MAX_SINGLE_CALLS);
    return IntStream.range(0, count)
        .mapToObj(i -> smallest.get(i * smallest.size() / count))
        .toList();
  }

  private void inBoth(Consumer<BatchRunner> work) {
    if (left.session().equals(right.session())) {
      List.of(left, right).forEach(work);
      return;
    }
    Session.inEach(
        List.of(left.session(), right.session()),
        session -> {
          work.accept(session.equals(left.session()) ? left : right);
          return true;
        });
  }
}
