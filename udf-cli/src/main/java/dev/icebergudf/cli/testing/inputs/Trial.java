package dev.icebergudf.cli.testing.inputs;

import static java.util.Objects.requireNonNull;

import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.cli.testing.rig.Rig;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls one overload in both engines, with as few statements as its errors allow. */
final class Trial {
  /** An error that cannot be caught costs a statement for each input, so only some are made. */
  private static final int MOST_LONE_CALLS = 6;

  private final Rig rig;
  private final Tolerance tolerance;
  private final Caller trino;
  private final Caller spark;

  Trial(Rig rig, Target target, Tolerance tolerance) {
    this.rig = rig;
    this.tolerance = tolerance;
    trino = new Caller(rig.session(Dialect.TRINO), target);
    spark = new Caller(rig.session(Dialect.SPARK), target);
  }

  /** Returns those of the inputs that now have an outcome in both engines. */
  List<Input> run(List<Input> all) {
    boolean tookFew = takesFew();
    List<Input> first = asManyAsFit(all);
    inBoth(caller -> caller.call(first));
    List<Input> inputs = asManyAsFit(first);
    if (takesFew() && !tookFew) {
      inBoth(caller -> caller.call(inputs));
    }
    if (!trino.open(inputs).isEmpty() && !spark.open(inputs).isEmpty()) {
      spark.divide(inputs);
    }
    // What one engine answers, the other should answer too.
    Map<Caller, List<Input>> promising =
        Map.of(trino, answered(spark, inputs), spark, answered(trino, inputs));
    inBoth(caller -> caller.callUpToAFailure(requireNonNull(promising.get(caller))));
    if (differences(inputs).isEmpty()) {
      List<Input> lone = oneOfEachKind(inputs.stream().filter(input -> !isKnown(input)).toList());
      inBoth(caller -> lone.forEach(input -> caller.call(List.of(input))));
    }
    return inputs.stream().filter(this::isKnown).toList();
  }

  /** The differences among inputs that have been run, smallest first. */
  List<Difference> differences(List<Input> inputs) {
    return inputs.stream()
        .filter(this::isKnown)
        .flatMap(
            input ->
                Difference.of(
                    input,
                    trino.outcome(input).orElseThrow(),
                    spark.outcome(input).orElseThrow(),
                    tolerance)
                    .stream())
        .sorted(Comparator.comparing(Difference::input, Input.SMALLEST_FIRST))
        .toList();
  }

  boolean failsInBoth(Input input) {
    return Stream.of(trino, spark)
        .allMatch(caller -> caller.outcome(input).orElse(null) instanceof Outcome.Failed);
  }

  /** Makes one call with constants, as a test would. */
  Optional<Difference> confirm(Input input) {
    Map<Dialect, Outcome> outcomes = rig.inEach(session -> callerIn(session).callAlone(input));
    return Difference.of(
        input,
        requireNonNull(outcomes.get(Dialect.TRINO)),
        requireNonNull(outcomes.get(Dialect.SPARK)),
        tolerance);
  }

  private boolean takesFew() {
    return trino.takesFew() || spark.takesFew();
  }

  private List<Input> asManyAsFit(List<Input> inputs) {
    return takesFew() ? inputs.stream().limit(Caller.FEW).toList() : inputs;
  }

  private boolean isKnown(Input input) {
    return trino.outcome(input).isPresent() && spark.outcome(input).isPresent();
  }

  private static List<Input> answered(Caller caller, List<Input> inputs) {
    return inputs.stream()
        .filter(input -> caller.outcome(input).orElse(null) instanceof Outcome.Answered)
        .toList();
  }

  /** The smallest input of each kind. Of too many kinds, it takes some from all over the range. */
  private static List<Input> oneOfEachKind(List<Input> inputs) {
    Map<String, Input> byKind = new LinkedHashMap<>();
    inputs.stream()
        .sorted(Input.SMALLEST_FIRST)
        .forEach(input -> byKind.putIfAbsent(input.kind(), input));
    List<Input> smallest = List.copyOf(byKind.values());
    int count = Math.min(smallest.size(), MOST_LONE_CALLS);
    return IntStream.range(0, count)
        .mapToObj(i -> smallest.get(i * smallest.size() / count))
        .toList();
  }

  private void inBoth(Consumer<Caller> work) {
    rig.inEach(
        session -> {
          work.accept(callerIn(session));
          return true;
        });
  }

  private Caller callerIn(Session session) {
    return session.dialect() == Dialect.TRINO ? trino : spark;
  }
}
