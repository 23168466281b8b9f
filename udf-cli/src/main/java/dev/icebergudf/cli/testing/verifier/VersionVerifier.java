package dev.icebergudf.cli.testing.verifier;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.cli.testing.engines.Calls;
import dev.icebergudf.cli.testing.engines.LostEngineException;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.verifier.VersionReport.Outcome;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Compares a routine with its published version, in each engine, on the same inputs and tables. */
public final class VersionVerifier {
  /** Has the engines call the published functions for the length of a statement. */
  public interface Store {
    <T> T whileServed(Supplier<T> statement);
  }

  private final SourceFile source;
  private final Routine routine;
  private final Routine published;
  private final RoutineText text;
  private final InputSource inputs;

  /**
   * Adds the probes that it needs, which must be published before it runs. Each routine comes with
   * the parser of the library that it is part of.
   */
  public VersionVerifier(
      Routine routine,
      SourceParser parser,
      Routine published,
      SourceParser publishedParser,
      Probes probes) {
    this.source = probes.source();
    this.routine = routine;
    this.published = published;
    text = new RoutineText(routine, parser, published, publishedParser);
    inputs = new InputSource(text, probes);
  }

  /** The engines take turns, since one server gives both of them either version. */
  public VersionReport run(List<Session> sessions, Store store) {
    try {
      if (Session.inEach(sessions, session -> session.setUp(source)).values().stream()
          .anyMatch(Optional::isPresent)) {
        return VersionReport.notCompared("its setup failed");
      }
      Supplier<Inputs> drawn = Suppliers.memoize(() -> inputs.draw(sessions, VerifierConfig.TEST));
      Optional<String> skipReason =
          inputs
              .skipReason()
              .or(() -> inputs.assumptionError(sessions).map(why -> "'assume' does not compile"));
      Map<Dialect, VersionReport> reports = new EnumMap<>(Dialect.class);
      for (Session session : sessions) {
        Dialect dialect = session.dialect();
        if (routine.sql(dialect).isPresent() || published.sql(dialect).isPresent()) {
          reports.put(
              dialect,
              whyNotCallable(session, store)
                  .or(() -> skipReason.map(VersionReport::notCompared))
                  .orElseGet(() -> compare(sessions, session, store, drawn.get())));
        }
      }
      return merge(reports);
    } catch (BatchRunner.UnbatchableException e) {
      return VersionReport.notCompared("calls that pass on constants fail on columns");
    } catch (LostEngineException e) {
      return VersionReport.notCompared("an engine hung or stopped");
    }
  }

  /** Says what has become of the routine, unless both of its versions can be called. */
  private Optional<VersionReport> whyNotCallable(Session session, Store store) {
    Dialect dialect = session.dialect();
    if (published.sql(dialect).isEmpty()) {
      return Optional.of(new VersionReport(Outcome.UNCHANGED, "it gains a body", List.of()));
    }
    if (routine.sql(dialect).isEmpty()) {
      return Optional.of(new VersionReport(Outcome.CHANGED, "it loses its body", List.of()));
    }
    List<String> arguments = Calls.typicalArguments(source, routine, dialect);
    boolean compiles = session.compileError(routine, arguments).isEmpty();
    if (store.whileServed(() -> session.compileError(published, arguments)).isPresent()) {
      return Optional.of(
          VersionReport.notCompared(
              compiles
                  ? "the published version does not compile here"
                  : "neither version compiles here"));
    }
    return compiles
        ? Optional.empty()
        : Optional.of(new VersionReport(Outcome.CHANGED, "it no longer compiles", List.of()));
  }

  private VersionReport compare(
      List<Session> sessions, Session session, Store store, Inputs drawn) {
    if (drawn.all().isEmpty()) {
      return VersionReport.notCompared("all ruled out");
    }
    Comparison comparison =
        Comparison.of(
            sessions,
            () ->
                new RunnerPair(
                    new BatchRunner(session, published, store::whileServed),
                    new BatchRunner(session, routine),
                    text.agreement(Tolerance.NONE),
                    mismatch -> false),
            drawn);
    List<VersionReport.ChangedCall> calls =
        comparison.examples().stream()
            .filter(example -> !text.isSecure())
            .map(
                example ->
                    new VersionReport.ChangedCall(
                        example.call(routine), example.details("Published", "New      ")))
            .toList();
    return new VersionReport(
        comparison.examples().isEmpty() ? Outcome.UNCHANGED : Outcome.CHANGED,
        summary(comparison),
        calls);
  }

  private String summary(Comparison comparison) {
    Tally tally = comparison.tally();
    List<String> remarks = new ArrayList<>();
    if (tally.unrepeatable() > 0) {
      remarks.add("values vary, so only failures count");
    }
    if (!comparison.isConclusive()) {
      remarks.add("only %s gave a value".formatted(tally.values()));
    }
    if (text.isSecure() && tally.mismatched() > 0) {
      remarks.add("secure, so none is shown");
    }
    return "%s of %s changed%s"
        .formatted(
            tally.mismatched() == 0 ? "none" : tally.mismatched(),
            tally.compared(),
            remarks.isEmpty() ? "" : " (" + String.join("; ", remarks) + ")");
  }

  /** What holds in every engine is said once, and without their names. */
  private static VersionReport merge(Map<Dialect, VersionReport> reports) {
    if (reports.isEmpty()) {
      return VersionReport.notCompared("no body to run");
    }
    List<String> summaries = new ArrayList<>();
    Set<VersionReport.ChangedCall> calls = new LinkedHashSet<>();
    reports.forEach(
        (dialect, report) -> {
          String where = " in " + dialect.title();
          boolean isSame =
              reports.values().stream()
                  .map(VersionReport::summary)
                  .allMatch(report.summary()::equals);
          summaries.add(report.summary() + (isSame ? "" : where));
          for (VersionReport.ChangedCall call : report.calls()) {
            boolean isInAll =
                reports.values().stream().allMatch(each -> each.calls().contains(call));
            calls.add(
                isInAll
                    ? call
                    : new VersionReport.ChangedCall(call.call() + where, call.results()));
          }
        });
    return new VersionReport(
        Collections.max(reports.values().stream().map(VersionReport::outcome).toList()),
        summaries.stream().distinct().collect(joining("; ")),
        List.copyOf(calls));
  }
}
