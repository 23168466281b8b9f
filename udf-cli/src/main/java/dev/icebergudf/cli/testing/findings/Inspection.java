package dev.icebergudf.cli.testing.findings;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.FunctionLabels;
import dev.icebergudf.cli.library.CallSite;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.library.Volatility;
import dev.icebergudf.cli.source.Finding;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.testing.engines.Calls;
import dev.icebergudf.cli.testing.engines.LostEngineException;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Looks for the mistakes in one routine's bodies that need no call to show. */
public final class Inspection {
  /** What one engine or its parser has found, and where in its body. */
  record Note(Finding finding, String text, Optional<Span> place) {}

  private final SourceFile source;
  private final Routine routine;
  private final OverloadNotes notes;
  private final SourceParser parser;
  private final ListMultimap<Dialect, ParameterUse> uses = ArrayListMultimap.create();
  private final Set<Dialect> tooLarge = EnumSet.noneOf(Dialect.class);

  /** Adds the probes that it needs, which must be published before it runs. */
  public Inspection(SourceFile source, Routine routine, SourceParser parser, Probes probes) {
    this.source = source;
    this.routine = routine;
    this.notes = source.notesOn(routine.overload());
    this.parser = parser;
    // We wrote the body of an overload that a default makes, and cannot copy an unknown type.
    if (notes.omitted().isEmpty() && routine.overload().unknownTypes().isEmpty()) {
      parser.bodies(routine).forEach((dialect, body) -> prepare(dialect, body, probes));
    }
  }

  /**
   * Asks the engines, which must have the tables that the body reads. It leaves out what the
   * definition accepts.
   *
   * @param compiled those in which the body compiles. The others have said what is wrong with it.
   */
  public List<Diagnostic> run(List<Session> sessions, Set<Dialect> compiled) {
    List<Diagnostic> found = new ArrayList<>();
    for (Session session : sessions) {
      if (routine.sql(session.dialect()).isEmpty()) {
        String text =
            "%s: it has no body for %s, which 'iceberg-udf translate' may be able to write"
                .formatted(routine, session.dialect().title());
        found.add(atDefinition(Finding.MISSING_DIALECT, text, List.of()));
      }
    }
    Map<Dialect, List<Note>> byEngine = new EnumMap<>(Dialect.class);
    parser.bodies(routine).keySet().forEach(dialect -> byEngine.put(dialect, read(dialect)));
    try {
      Session.inEach(sessions, session -> ask(session, compiled.contains(session.dialect())))
          .forEach(
              (dialect, more) -> byEngine.getOrDefault(dialect, new ArrayList<>()).addAll(more));
    } catch (LostEngineException e) {
      found.add(
          atDefinition(
              Finding.NOT_CHECKED,
              routine + " was not inspected",
              e.getMessage().lines().toList()));
    }
    found.addAll(merge(byEngine));
    found.removeIf(each -> notes.accepts(each.finding()));
    return found;
  }

  private void prepare(Dialect dialect, Body body, Probes probes) {
    if (ParameterUse.isTooLarge(body, routine.parameters().size())) {
      tooLarge.add(dialect);
      return;
    }
    for (Parameter parameter : routine.parameters()) {
      uses.put(dialect, new ParameterUse(routine, parameter, dialect, body, probes));
    }
  }

  /** What a parser alone can tell. */
  private List<Note> read(Dialect dialect) {
    List<Note> found = new ArrayList<>();
    List<CallSite> calls = parser.callsIn(routine, dialect);
    for (CallSite site : calls) {
      FunctionIdentifier callee = site.callee().function();
      if (!callee.equals(routine.function()) && !site.callee().isBehindBuiltIn()) {
        FunctionLabels.of(parser.source(callee).metadata())
            .warning(callee)
            .map(
                warning ->
                    isSecure() ? "it calls a function that is deprecated" : "its callee " + warning)
            .ifPresent(
                text ->
                    found.add(
                        new Note(Finding.DEPRECATED_CALL, text, Optional.of(site.call().span()))));
      }
    }
    if (routine.overload().currentVersion().deterministic()) {
      ownVolatility(dialect).or(() -> volatileCall(calls)).ifPresent(found::add);
    }
    return found;
  }

  private Optional<Note> ownVolatility(Dialect dialect) {
    String sql = routine.sql(dialect).orElseThrow();
    return parser.volatility(routine, dialect).stream()
        .filter(Volatility::isCertain)
        .findFirst()
        .map(
            each ->
                notDeterministic(
                    each.span().of(sql) + " " + each.kind().description(), each.span()));
  }

  private Optional<Note> volatileCall(List<CallSite> calls) {
    return calls.stream()
        .filter(site -> !site.callee().isBehindBuiltIn() && isSurelyVolatile(site))
        .findFirst()
        .map(
            site ->
                notDeterministic(
                    "its callee " + site.callee().function() + " is not", site.call().span()));
  }

  /** Syntax does not tell which of several overloads a call means, so all of them must be. */
  private boolean isSurelyVolatile(CallSite site) {
    List<Routine> candidates = parser.candidates(site);
    return !candidates.isEmpty()
        && candidates.stream()
            .allMatch(
                candidate ->
                    parser.withCallees(candidate).stream()
                        .flatMap(each -> parser.volatility(each, site.dialect()).stream())
                        .anyMatch(Volatility::isCertain));
  }

  private Note notDeterministic(String cause, Span place) {
    String text = "it is declared deterministic, but " + (isSecure() ? "it is not" : cause);
    return new Note(Finding.NOT_DETERMINISTIC, text, Optional.of(place));
  }

  private List<Note> ask(Session session, boolean compiles) {
    if (tooLarge.contains(session.dialect())) {
      String text = "the body is too large for its uses of parameters to be inspected";
      return List.of(new Note(Finding.NOT_CHECKED, text, Optional.empty()));
    }
    List<String> arguments = Calls.typicalArguments(source, routine, session.dialect());
    Predicate<Routine> accepts = probe -> session.compileError(probe, arguments).isEmpty();
    return uses.get(session.dialect()).stream()
        .flatMap(use -> (compiles ? use.finding(accepts) : use.qualifiedFinding(accepts)).stream())
        .toList();
  }

  /** What both engines find is reported once, at its place in the first one's body. */
  private List<Diagnostic> merge(Map<Dialect, List<Note>> byEngine) {
    Map<String, Diagnostic> merged = new LinkedHashMap<>();
    byEngine.forEach(
        (dialect, found) -> {
          for (Note note : found) {
            boolean isInAll =
                byEngine.values().stream()
                    .allMatch(
                        others -> others.stream().map(Note::text).anyMatch(note.text()::equals));
            String message =
                routine + ": " + (isInAll ? "" : "in " + dialect.title() + ", ") + note.text();
            merged.computeIfAbsent(message, unused -> locate(dialect, note, message));
          }
        });
    return List.copyOf(merged.values());
  }

  private Diagnostic locate(Dialect dialect, Note note, String message) {
    return note.place()
        .flatMap(span -> parser.lineAt(routine, dialect, span.start()))
        .map(
            line ->
                new Problem(
                    line.file(),
                    line.number(),
                    message,
                    isSecure() ? List.of() : List.of(line.text())))
        .map(problem -> new Diagnostic(note.finding(), problem))
        .orElseGet(() -> atDefinition(note.finding(), message, List.of()));
  }

  private Diagnostic atDefinition(Finding finding, String message, List<String> details) {
    return new Diagnostic(finding, new Problem(source.file(), notes.line(), message, details));
  }

  private boolean isSecure() {
    return source.metadata().secure();
  }
}
