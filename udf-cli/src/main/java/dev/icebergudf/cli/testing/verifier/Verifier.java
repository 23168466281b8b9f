package dev.icebergudf.cli.testing.verifier;

import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.TranslationMark;
import dev.icebergudf.cli.testing.engines.CallResult;
import dev.icebergudf.cli.testing.engines.LostEngineException;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.findings.Diagnostic;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares the engines on generated inputs of one routine. */
public final class Verifier {
  private final SourceFile source;
  private final Routine routine;
  private final OverloadNotes notes;
  private final List<Session> sessions;
  private final VerifierConfig config;
  private final RoutineText text;
  private final InputSource inputs;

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
    text = new RoutineText(routine, parser);
    inputs = new InputSource(text, probes);
  }

  /** Why it will try no inputs. */
  public Optional<String> skipReason() {
    if (Stream.of(Dialect.values()).map(routine::sql).anyMatch(Optional::isEmpty)) {
      return Optional.of("needs both bodies");
    }
    return config.isWaivedBy(notes)
        ? Optional.of("accepted: " + Finding.ENGINES_DIFFER)
        : inputs.skipReason();
  }

  /** Runs in both engines, which must have the tables that the body reads. */
  public VerifierReport run() {
    try {
      return inputs
          .assumptionError(sessions)
          .map(why -> unfinished("'assume' does not compile", why))
          .orElseGet(this::compare);
    } catch (BatchRunner.UnbatchableException e) {
      return unfinished(
          "generated inputs were not all compared, since calls that pass on constants fail on columns",
          shown(String.valueOf(e.getMessage())));
    } catch (LostEngineException e) {

      return unfinished(
          "generated inputs were not all compared; rule out costly ones with 'assume'",
          shown(e.getMessage()));
    }
  }

  private VerifierReport compare() {
    Inputs drawn = inputs.draw(sessions, config);
    if (drawn.all().isEmpty()) {
      return unfinished(
          "'assume' rules out every generated input",
          "Add a test with arguments that it allows, or write 'assume: false'.");
    }
    AcceptedDifferences accepted = new AcceptedDifferences(source, routine);
    Comparison comparison =
        Comparison.of(
            sessions,
            () ->
                new RunnerPair(
                    new BatchRunner(sessions.get(0), routine),
                    new BatchRunner(sessions.get(1), routine),
                    text.agreement(notes.tolerance()),
                    mismatch -> accepted.excuse(mismatch).isPresent()),
            drawn);
    List<Diagnostic> findings = new ArrayList<>();
    comparison.examples().forEach(example -> findings.add(difference(example)));
    Tally tally = comparison.tally();
    if (!comparison.isConclusive() && !notes.accepts(Finding.FEW_ANSWERS)) {
      findings.add(
          finding(
              Finding.FEW_ANSWERS,
              "%s: only %s of %s generated inputs gave a value in both engines, which proves nothing"
                  .formatted(routine, tally.values(), tally.compared()),
              List.of(
                  "Add a test with typical arguments or rows to 'setup', or rule the other inputs out with 'assume'.")));
    }
    return new VerifierReport(routine, tally, findings, Optional.empty());
  }

  private Diagnostic difference(Comparison.Example example) {
    Mismatch mismatch = example.mismatch();
    String call = text.isSecure() ? "a call of " + routine : example.call(routine);
    String heading =
        mismatch.isFailure()
            ? "only %s fails on %s"
                .formatted(mismatch.left() instanceof CallResult.Failure ? "Trino" : "Spark", call)
            : "the engines disagree on " + call;
    if (text.isSecure()) {
      return finding(
          Finding.ENGINES_DIFFER,
          heading,
          List.of(
              "The call and its answers could show a secure body. To see them, test a copy that is not secure."));
    }
    List<String> details = new ArrayList<>(example.details("Trino", "Spark"));
    if (example.isConfirmed()) {
      details.addAll(
          SuggestedTest.of(
              routine,
              mismatch,
              example.user(),
              notes.translatedFrom().map(TranslationMark::source)));
    }
    details.add("If the function is not meant for this input, rule it out with 'assume'.");
    return finding(Finding.ENGINES_DIFFER, heading, details);
  }

  /** An error on generated inputs may quote them, and so the constants of a secure body. */
  private String shown(String error) {
    return text.isSecure() ? "" : error;
  }

  private VerifierReport unfinished(String what, String why) {
    List<Diagnostic> findings =
        notes.accepts(Finding.NOT_CHECKED)
            ? List.of()
            : List.of(finding(Finding.NOT_CHECKED, routine + ": " + what, why.lines().toList()));
    return new VerifierReport(
        routine, Tally.NONE, findings, Optional.of(Finding.NOT_CHECKED.toString()));
  }

  private Diagnostic finding(Finding finding, String message, List<String> details) {
    return new Diagnostic(finding, new Problem(source.file(), notes.line(), message, details));
  }
}
