package dev.icebergudf.cli.testing.verifier;

import com.google.common.collect.Lists;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.FunctionTest;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Literal;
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
import java.util.Set;
import java.util.stream.Stream;

/** Compares the engines on generated inputs of one routine. */
public final class Verifier {
  private static final int INPUTS = 200;

  /** How many inputs are generated if an assumption may rule some out. */
  private static final int MAX_CANDIDATES = 1000;

  private static final int MAX_SHRINK_STEPS = 4;
  private static final int MAX_SMALLER_INPUTS = 100;
  private static final int MAX_LITERALS = 40;
  private static final int MAX_LITERAL_LENGTH = 200;
  private static final Set<Literal.Kind> USEFUL_LITERALS =
      Set.of(Literal.Kind.NUMBER, Literal.Kind.STRING, Literal.Kind.TYPED);

  private final SourceFile source;
  private final Routine routine;
  private final OverloadNotes notes;
  private final List<Session> sessions;
  private final Optional<TupleGenerator> generator;
  private final Optional<Assumption> assumption;

  /**
   * Adds the probes that it needs, which must be published before it runs.
   *
   * @param sessions Trino's and then Spark's
   */
  public Verifier(
      SourceFile source,
      Routine routine,
      List<Session> sessions,
      SourceParser parser,
      Probes probes) {
    this.source = source;
    this.routine = routine;
    this.sessions = sessions;
    notes = source.notesOn(routine.overload());
    generator =
        whyNotWanted().isEmpty()
            ? TupleGenerator.of(routine.overload().signature(), literals(parser))
            : Optional.empty();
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
    } catch (LostEngineException e) {
      return unfinished(
          "generated inputs were not all compared; rule out costly ones with 'assume'",
          e.getMessage());
    }
  }

  private VerifierReport compare() {
    List<Input> candidates =
        generator
            .orElseThrow()
            .generate(
                assumption.isEmpty() ? INPUTS : MAX_CANDIDATES, routine.toString().hashCode());
    List<Input> inputs = new ArrayList<>();
    for (List<Input> some : Lists.partition(candidates, INPUTS)) {
      if (inputs.size() < INPUTS) {
        inputs.addAll(allowed(some));
      }
    }
    if (inputs.isEmpty()) {
      return VerifierReport.skipped(routine, "all ruled out");
    }

    EnginePair engines = new EnginePair(sessions, routine, notes.tolerance());
    List<Input> compared = engines.run(inputs.subList(0, Math.min(INPUTS, inputs.size())));
    List<Problem> warnings = new ArrayList<>();
    // A wrong answer should not hide behind an error on a smaller input.
    for (boolean failure : List.of(false, true)) {
      smallest(engines.mismatches(compared), failure)
          .ifPresent(
              found -> warnings.add(report(engines, shrink(engines, found, MAX_SHRINK_STEPS))));
    }
    int errors = (int) compared.stream().filter(engines::failsInBoth).count();
    return new VerifierReport(routine, compared.size(), errors, warnings, Optional.empty());
  }

  private Mismatch shrink(EnginePair engines, Mismatch found, int steps) {
    if (steps == 0) {
      return found;
    }
    List<Input> smaller =
        generator.orElseThrow().smallerThan(found.input()).stream()
            .limit(MAX_SMALLER_INPUTS)
            .toList();
    return smallest(engines.mismatches(engines.run(allowed(smaller))), found.isFailure())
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
    return new VerifierReport(routine, 0, 0, List.of(warning), Optional.of("see the warning"));
  }

  private Optional<String> whyNotWanted() {
    if (Stream.of(Dialect.values()).map(routine::sql).anyMatch(Optional::isEmpty)) {
      return Optional.of("needs both bodies");
    }
    if (!routine.overload().currentVersion().deterministic()) {
      return Optional.of("not deterministic");
    }
    return notes
        .assumption()
        .filter(
            sql -> sql instanceof SourceSql.Shared both && both.text().equalsIgnoreCase("false"))
        .map(sql -> "all ruled out");
  }

  /** The constants of the tests' arguments, the bodies and the assumption. */
  private List<String> literals(SourceParser parser) {
    List<Body> texts = new ArrayList<>();
    for (Routine each : Routine.allOf(source.identifier(), source.metadata())) {
      // The overloads that defaults make share a body and tests with the one that was written.
      if (source.notesOn(each.overload()).line() == notes.line()) {
        for (FunctionTest test : source.testsOf(each.overload())) {
          test.arguments().forEach(sql -> texts.addAll(parser.expression(sql).values()));
        }
        // A report shows the inputs, so none may be a constant of a secure body.
        if (!source.metadata().secure()) {
          texts.addAll(parser.bodies(each).values());
        }
      }
    }
    notes.assumption().ifPresent(sql -> texts.addAll(parser.expression(sql).values()));
    return texts.stream()
        .flatMap(body -> body.literals().stream())
        .filter(literal -> USEFUL_LITERALS.contains(literal.kind()))
        .map(Literal::value)
        .filter(text -> text.length() <= MAX_LITERAL_LENGTH)
        .distinct()
        .limit(MAX_LITERALS)
        .toList();
  }
}
