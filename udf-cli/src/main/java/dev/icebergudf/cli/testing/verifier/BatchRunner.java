package dev.icebergudf.cli.testing.verifier;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls one routine in one engine, in as few statements as it can, and remembers the results. */
final class BatchRunner {
  /** Two calls fail in one statement, though each passes by itself. Dividing would never end. */
  static final class UnbatchableException extends RuntimeException {
    UnbatchableException(Dialect dialect, String error) {
      super(dialect.title() + ": " + error);
    }
  }

  /** How many inputs are tried where each call must be written out. */
  static final int MAX_WRITTEN_OUT = 24;

  private static final int MAX_BISECTIONS = 12;

  /** Prepares the engine for a statement, and restores it afterwards. */
  interface Scope {
    <T> T run(Supplier<T> statement);
  }

  private final Session session;
  private final Scope scope;
  private final List<Batch> forms;
  private final Map<Input, CallResult> results = new HashMap<>();

  private Batch batch;
  private boolean formIsSettled;
  private Optional<String> lastError = Optional.empty();

  BatchRunner(Session session, Routine routine) {
    this(session, routine, Supplier::get);
  }

  BatchRunner(Session session, Routine routine, Scope scope) {
    this.scope = scope;
    this.session = session;
    forms = Batch.forms(routine, session.dialect());
    batch = forms.get(0);
  }

  Session session() {
    return session;
  }

  /** What a call gave, or null if it has not been made. */
  @Nullable CallResult result(Input input) {
    return results.get(input);
  }

  boolean writesCallsOut() {
    return batch.constants();
  }

  /** Those of the inputs that have no result yet. */
  List<Input> pending(List<Input> inputs) {
    return inputs.stream().filter(input -> !results.containsKey(input)).toList();
  }

  /** Those of the inputs that gave a value or rows. */
  List<Input> answered(List<Input> inputs) {
    return inputs.stream()
        .filter(input -> results.containsKey(input) && results.get(input).isAnswer())
        .toList();
  }

  /** Runs the pending inputs as one batch. One error that cannot be caught leaves all pending. */
  boolean run(List<Input> all) {
    List<Input> inputs = pending(all);
    if (inputs.size() <= 1) {
      inputs.forEach(input -> results.put(input, runAlone(input)));
      return true;
    }
    if (writesCallsOut() && inputs.size() > MAX_WRITTEN_OUT) {
      return false;
    }
    Result outcome = scope.run(() -> session.runGenerated(batch.query(inputs)));
    lastError =
        outcome instanceof Result.Failure error ? Optional.of(error.message()) : Optional.empty();
    if (outcome instanceof Result.Rows result) {
      formIsSettled = true;
      if (result.rows().size() > Batch.MAX_ROWS) {
        return false;
      }
      Streams.forEachPair(
          inputs.stream(), batch.results(inputs.size(), result.rows()).stream(), results::put);
      return true;
    }
    return changeForm(inputs.subList(0, 2), ((Result.Failure) outcome).internal()) && run(inputs);
  }

  /** Whether a call has failed. */
  boolean hasFailures() {
    return results.values().stream().anyMatch(CallResult.Failure.class::isInstance);
  }

  /** Runs some inputs once more, with no others. */
  void runAgain(List<Input> inputs) {
    inputs.forEach(results::remove);
    runUntilFailure(inputs);
  }

  /** Makes the call as a test would. The result is not remembered. */
  CallResult runAlone(Input input) {
    Result result = scope.run(() -> session.runGenerated(batch.query(input)));
    return result instanceof Result.Rows answer
        ? batch.result(answer.rows())
        : new CallResult.Failure(((Result.Failure) result).message());
  }

  /**
   * Divides a failed batch again and again, for as many results as a few statements give. Inputs of
   * one kind tend to fail together, so it divides between kinds, and only then within one.
   */
  void bisect(List<Input> inputs) {
    Map<String, List<Input>> byKind =
        pending(inputs).stream()
            .sorted(Input.SMALLEST_FIRST)
            .collect(groupingBy(Input::kind, TreeMap::new, toList()));
    Deque<List<List<Input>>> waiting = new ArrayDeque<>(halves(List.copyOf(byKind.values())));
    Deque<List<List<Input>>> ofOneKind = new ArrayDeque<>();
    for (int i = 0; i < MAX_BISECTIONS && !(waiting.isEmpty() && ofOneKind.isEmpty()); i++) {
      List<List<Input>> kinds = waiting.isEmpty() ? ofOneKind.remove() : waiting.remove();
      if (run(kinds.stream().flatMap(List::stream).toList())) {
        continue;
      }
      if (kinds.size() > 1) {
        waiting.addAll(halves(kinds));
      } else {
        halves(kinds.get(0)).forEach(half -> ofOneKind.add(List.of(half)));
      }
    }
  }

  /** Runs inputs that should all succeed, from the smallest up to the first that does not. */
  void runUntilFailure(List<Input> inputs) {
    List<Input> rest = pending(inputs).stream().sorted(Input.SMALLEST_FIRST).toList();
    if (run(rest)) {
      return;
    }
    for (List<Input> half : halves(rest)) {
      runUntilFailure(half);
      if (answered(half).size() < half.size()) {
        return;
      }
    }
    // A null may hide an error in constants that it does not hide in columns.
    if (rest.size() == 2 && lastError.isPresent() && rest.stream().noneMatch(Input::hasNull)) {
      throw new UnbatchableException(session.dialect(), lastError.get());
    }
  }

  /**
   * After a first failure, finds out whether the engine refuses the form, whatever the inputs.
   * Trino 483 plans some expressions under TRY, such as a BETWEEN of two types, and then fails to
   * compile them with an internal error, so such an error rules the guard out.
   */
  private boolean changeForm(List<Input> sample, boolean internalError) {
    if (formIsSettled) {
      return false;
    }
    formIsSettled = true;
    Batch last = forms.get(forms.size() - 1);
    batch =
        forms.stream()
            .filter(form -> !(internalError && form.guarded()))
            .filter(
                form -> !form.equals(last) && scope.run(() -> session.canPlan(form.query(sample))))
            .findFirst()
            .orElse(last);
    return !batch.equals(forms.get(0));
  }

  private static <T> List<List<T>> halves(List<T> items) {
    return Lists.partition(items, Math.max(1, (items.size() + 1) / 2));
  }
}
