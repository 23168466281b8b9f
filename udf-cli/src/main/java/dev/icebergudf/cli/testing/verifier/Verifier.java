package dev.icebergudf.cli.testing.verifier;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.LostEngineException;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.generator.Input;
import dev.icebergudf.cli.testing.generator.TupleGenerator;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares the engines on generated inputs of one routine. */
public final class Verifier {
  private static final int BATCH_SIZE = 200;

  /** How many times as many inputs are generated if an assumption may rule some out. */
  private static final int SPARE_FACTOR = 5;

  /** A batch in which each call is written out costs as much as so many others. */
  private static final int WRITTEN_OUT_COST = 5;

  private static final int MAX_SHRINK_STEPS = 4;
  private static final int MAX_SMALLER_INPUTS = 100;

  private final SourceFile source;
  private final Routine routine;
  private final OverloadNotes notes;
  private final List<Session> sessions;
  private final VerifierConfig config;
  private final boolean isVolatile;
  private final Optional<TupleGenerator> generator;
  private final Optional<Assumption> assumption;

  /**
   * Adds the probes that it needs, which must be published before it runs.
   *
   * @param sessions Trino's and then Spark's
   */
  public Verifier(
      Routine routine,
      List<Session> sessions,
      SourceParser parser,
      Probes probes,
      VerifierConfig config) {
    this.source = probes.source();
    this.routine = routine;
    this.sessions = sessions;
    this.config = config;
    notes = source.notesOn(routine.overload());
    Optional<RoutineText> text =
        whyNotWanted().isEmpty()
            ? Optional.of(new RoutineText(source, routine, parser))
            : Optional.empty();
    isVolatile = !config.trustsHint() && text.filter(RoutineText::isVolatile).isPresent();
    generator =
        text.flatMap(each -> TupleGenerator.of(routine.overload().signature(), each.hints()));
    assumption =
        notes
            .assumption()
            .filter(sql -> generator.isPresent() && !Assumption.dialectsOf(sql).isEmpty())
            .map(sql -> new Assumption(routine, sql, notes.omitted(), probes));
  }

  /** Why it will try no inputs. */
  public Optional<String> skipReason() {
    return generator.isPresent()
        ? Optional.empty()
        : Optional.of(whyNotWanted().orElse("no values of its types"));
  }

  /** Runs in both engines, which must have the tables that the body reads. */
  public VerifierReport run() {
    try {
      return assumption
          .flatMap(condition -> condition.compileError(sessions))
          .map(why -> unfinished("'assume' does not compile", why))
          .orElseGet(this::compare);
    } catch (BatchRunner.UnbatchableException e) {
      return unfinished(
          "generated inputs were not all compared, since calls that pass on constants fail on columns",
          String.valueOf(e.getMessage()));
    } catch (LostEngineException e) {
      return unfinished(
          "generated inputs were not all compared; rule out costly ones with 'assume'",
          e.getMessage());
    }
  }

  private VerifierReport compare() {
    List<List<Input>> batches = Lists.partition(inputs(), BATCH_SIZE);
    if (batches.isEmpty()) {
      return VerifierReport.skipped(routine, "all ruled out");
    }
    EnginePair engines =
        new EnginePair(sessions, routine, this::agree, new AcceptedDifferences(source, routine));
    List<Input> compared = new ArrayList<>();
    for (int i = 0;
        i < batches.size() && engines.mismatches(compared).isEmpty();
        i += engines.writesCallsOut() ? WRITTEN_OUT_COST : 1) {
      compared.addAll(engines.run(batches.get(i)));
    }

    List<Input> excused = engines.excused(compared);
    List<Mismatch> mismatches = new ArrayList<>(engines.mismatches(compared));
    if (mismatches.isEmpty() && !excused.isEmpty()) {
      // An excused input may show a second difference too, which a smaller one then shows alone.
      mismatches.addAll(engines.mismatches(engines.run(smallerThan(excused))));
    }
    List<Problem> warnings = new ArrayList<>();
    // A wrong answer should not hide behind an error on a smaller input.
    for (boolean failure : List.of(false, true)) {
      smallest(mismatches, failure)
          .ifPresent(
              found -> warnings.add(report(engines, shrink(engines, found, MAX_SHRINK_STEPS))));
    }
    int errors = (int) compared.stream().filter(engines::failsInBoth).count();
    int values = (int) compared.stream().filter(engines::agreeOnContent).count();
    return new VerifierReport(
        routine, compared.size(), errors, excused.size(), values, warnings, Optional.empty());
  }

  private boolean agree(CallResult one, CallResult other) {
    return isVolatile ? one.isAnswer() == other.isAnswer() : one.matches(other, notes.tolerance());
  }

  private List<Input> inputs() {
    int count = config.inputs();
    List<Input> candidates =
        generator
            .orElseThrow()
            .generate(count, routine.toString().hashCode() + config.seed())
            .limit(assumption.isEmpty() ? count : (long) count * SPARE_FACTOR)
            .toList();
    List<Input> inputs = new ArrayList<>();
    for (List<Input> some : Lists.partition(candidates, BATCH_SIZE)) {
      if (inputs.size() < count) {
        inputs.addAll(allowed(some));
      }
    }
    return inputs.subList(0, Math.min(count, inputs.size()));
  }

  /** It takes about as many for each of the inputs. */
  private List<Input> smallerThan(List<Input> inputs) {
    int share = Math.max(10, MAX_SMALLER_INPUTS / inputs.size());
    return allowed(
        inputs.stream()
            .flatMap(input -> generator.orElseThrow().smallerThan(input).stream().limit(share))
            .distinct()
            .limit(MAX_SMALLER_INPUTS)
            .toList());
  }

  private Mismatch shrink(EnginePair engines, Mismatch found, int steps) {
    if (steps == 0) {
      return found;
    }
    return smallest(
            engines.mismatches(engines.run(smallerThan(List.of(found.input())))), found.isFailure())
        .map(next -> shrink(engines, next, steps - 1))
        .orElse(found);
  }

  private static Optional<Mismatch> smallest(List<Mismatch> mismatches, boolean failure) {
    return mismatches.stream().filter(each -> each.isFailure() == failure).findFirst();
  }

  private Problem report(EnginePair engines, Mismatch found) {
    Optional<Mismatch> confirmed = engines.confirm(found.input());
    Mismatch shown = confirmed.orElse(found);
    List<String> details = new ArrayList<>(shown.results());
    if (confirmed.isPresent()) {
      details.addAll(shown.asTest(routine));
    } else {
      details.add(
          "That is among other calls in one query. On its own, the call gives no difference.");
    }
    details.add("If the function is not meant for this input, rule it out with 'assume'.");
    return new Problem(source.file(), notes.line(), shown.heading(routine), details);
  }

  private List<Input> allowed(List<Input> inputs) {
    return assumption.map(condition -> condition.filter(sessions, inputs)).orElse(inputs);
  }

  private VerifierReport unfinished(String what, String why) {
    Problem warning =
        new Problem(source.file(), notes.line(), routine + ": " + what, why.lines().toList());
    return VerifierReport.skipped(routine, "see the warning", warning);
  }

  private Optional<String> whyNotWanted() {
    if (Stream.of(Dialect.values()).map(routine::sql).anyMatch(Optional::isEmpty)) {
      return Optional.of("needs both bodies");
    }
    if (config.trustsHint() && !routine.overload().currentVersion().deterministic()) {
      return Optional.of("not deterministic");
    }
    return notes
        .assumption()
        .filter(
            sql -> sql instanceof SourceSql.Shared both && both.text().equalsIgnoreCase("false"))
        .map(sql -> "all ruled out");
  }
}
