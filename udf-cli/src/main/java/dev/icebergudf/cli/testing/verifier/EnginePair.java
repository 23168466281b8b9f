package dev.icebergudf.cli.testing.verifier;

import dev.icebergudf.cli.library.Routine;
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
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls one routine in both engines, with as few statements as its errors allow. */
final class EnginePair {
  /** An error that cannot be caught costs a statement for each input, so only some are made. */
  private static final int MAX_SINGLE_CALLS = 6;

  /** An accepted failure that cannot be caught ends a search, which then goes on past it. */
  private static final int MAX_EXCUSED_FAILURES = 3;

  /** Each call whose outcome may depend on the order of evaluation costs a statement to check. */
  private static final int MAX_REORDERED_CALLS = 24;

  private final List<Session> sessions;
  private final BiPredicate<CallResult, CallResult> agree;
  private final AcceptedDifferences accepted;
  private final BatchRunner trino;
  private final BatchRunner spark;
  private final Set<Input> reordered = new HashSet<>();

  /** Takes Trino's session and then Spark's. */
  EnginePair(
      List<Session> sessions,
      Routine routine,
      BiPredicate<CallResult, CallResult> agree,
      AcceptedDifferences accepted) {
    this.sessions = sessions;
    this.agree = agree;
    this.accepted = accepted;
    trino = new BatchRunner(sessions.get(0), routine);
    spark = new BatchRunner(sessions.get(1), routine);
  }

  /** Returns those of the inputs that now have a result in both engines. */
  List<Input> run(List<Input> all) {
    List<Input> first = asManyAsFit(all);
    inBoth(runner -> runner.run(first));
    // An engine may just have turned out to need constants.
    List<Input> inputs = asManyAsFit(first);
    if (inputs.size() < first.size()) {
      inBoth(runner -> runner.run(inputs));
    }
    if (!trino.pending(inputs).isEmpty() && !spark.pending(inputs).isEmpty()) {
      spark.bisect(inputs);
    }

    repeatAfterCaughtErrors(inputs);
    // What one engine answers, the other should answer too.
    List<Input> inTrino = trino.answered(inputs);
    List<Input> inSpark = spark.answered(inputs);
    for (int round = 0;
        round < MAX_EXCUSED_FAILURES && (round == 0 || mismatches(inputs).isEmpty());
        round++) {
      inBoth(runner -> runner.runUntilFailure(runner == trino ? inSpark : inTrino));
      passOverReorderedCalls(inputs);
    }

    if (mismatches(inputs).isEmpty()) {
      List<Input> singles =
          oneOfEachKind(inputs.stream().filter(input -> !isKnown(input)).toList());
      inBoth(runner -> singles.forEach(input -> runner.run(List.of(input))));
    }
    return inputs.stream().filter(this::isKnown).toList();
  }

  /** The mismatches that no accepted difference explains, smallest first. */
  List<Mismatch> mismatches(List<Input> inputs) {
    return allMismatches(inputs).filter(each -> accepted.excuse(each).isEmpty()).toList();
  }

  /** The inputs that show an accepted difference, smallest first. */
  List<Input> excused(List<Input> inputs) {
    return allMismatches(inputs)
        .filter(each -> accepted.excuse(each).isPresent())
        .map(Mismatch::input)
        .toList();
  }

  /** Whether both engines gave one value other than NULL, or the same rows other than none. */
  boolean agreeOnContent(Input input) {
    CallResult result = trino.result(input);
    return result != null
        && result.hasContent()
        && allMismatches(List.of(input)).findAny().isEmpty();
  }

  boolean writesCallsOut() {
    return trino.writesCallsOut() || spark.writesCallsOut();
  }

  boolean failsInBoth(Input input) {
    return trino.result(input) instanceof CallResult.Failure
        && spark.result(input) instanceof CallResult.Failure;
  }

  /** Makes one call with constants, as a test would. */
  Optional<Mismatch> confirm(Input input) {
    Map<Dialect, CallResult> results =
        Session.inEach(sessions, session -> runnerIn(session).runAlone(input));
    return compare(input, results.get(Dialect.TRINO), results.get(Dialect.SPARK));
  }

  /**
   * After an error that is caught, Spark keeps the keys of a map that it was building, and spoils
   * the next row's. So the calls that differ run again without those that should fail.
   */
  private void repeatAfterCaughtErrors(List<Input> inputs) {
    if (spark.hasFailures()) {
      spark.runAgain(trino.answered(mismatches(inputs).stream().map(Mismatch::input).toList()));
    }
  }

  /**
   * No engine promises the order in which it evaluates operands. Where one is null and another
   * fails, a row may get either outcome, so such a call is judged on constants.
   */
  private void passOverReorderedCalls(List<Input> inputs) {
    for (Mismatch mismatch : mismatches(inputs)) {
      if (!mismatch.isFailure()
          || !mismatch.input().hasNull()
          || reordered.size() == MAX_REORDERED_CALLS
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
        .flatMap(input -> compare(input, trino.result(input), spark.result(input)).stream());
  }

  private Optional<Mismatch> compare(
      Input input, @Nullable CallResult inTrino, @Nullable CallResult inSpark) {
    return inTrino == null || inSpark == null || agree.test(inTrino, inSpark)
        ? Optional.empty()
        : Optional.of(new Mismatch(input, inTrino, inSpark));
  }

  private List<Input> asManyAsFit(List<Input> inputs) {
    return writesCallsOut() ? inputs.stream().limit(BatchRunner.MAX_WRITTEN_OUT).toList() : inputs;
  }

  private boolean isKnown(Input input) {
    return trino.result(input) != null && spark.result(input) != null;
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
    Session.inEach(
        sessions,
        session -> {
          work.accept(runnerIn(session));
          return true;
        });
  }

  private BatchRunner runnerIn(Session session) {
    return session.dialect() == Dialect.TRINO ? trino : spark;
  }
}
