package dev.icebergudf.cli.testing.changes;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.testing.engines.Probes;
import dev.icebergudf.cli.testing.engines.Session;
import dev.icebergudf.cli.testing.engines.SourceParser;
import dev.icebergudf.cli.testing.verifier.VersionReport;
import dev.icebergudf.cli.testing.verifier.VersionVerifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out, with no engine, what publishing a library would change. A function whose source has
 * gone stays in the store, so it still calls the others and can still be called.
 */
public final class ChangePlan {
  /** A change, and how to find its effect on answers if it has two versions. */
  private record Step(
      String subject,
      String cause,
      List<FunctionIdentifier> callees,
      Optional<VersionVerifier> verifier) {
    Step(Object subject, String cause) {
      this(subject.toString(), cause, List.of(), Optional.empty());
    }
  }

  private final Map<FunctionIdentifier, SourceFile> published;
  private final Map<FunctionIdentifier, SourceFile> orphans;
  private final SourceParser before;
  private final SourceParser after;
  private final Map<Routine, String> edits = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Probes> probes = new ArrayList<>();
  private final Set<FunctionIdentifier> reached = new HashSet<>();

  /**
   * Takes the functions to report on. The others still count as callees.
   *
   * @throws EngineException if a parser cannot be had, without which callers are not known
   */
  public ChangePlan(
      Baseline baseline,
      List<SourceFile> library,
      Predicate<FunctionIdentifier> wanted,
      List<Dialect> dialects,
      Parsers parsers) {
    published = Maps.uniqueIndex(baseline.functions(), SourceFile::identifier);
    Set<FunctionIdentifier> names = library.stream().map(SourceFile::identifier).collect(toSet());
    orphans = Maps.filterKeys(published, name -> !names.contains(name));
    List<SourceFile> next = Stream.concat(library.stream(), orphans.values().stream()).toList();
    before = new SourceParser(dialects, parsers, baseline.functions());
    after = new SourceParser(dialects, parsers, next);
    library.forEach(this::noteEdits);
    for (SourceFile source : next) {
      if (wanted.test(source.identifier()) && !baseline.damaged().contains(source.identifier())) {
        plan(source);
      }
    }
    baseline.damaged().stream()
        .filter(wanted)
        .forEach(name -> steps.add(new Step(name, "damaged in the store")));
    Optional<String> failure =
        Stream.of(before, after).flatMap(parser -> parser.failures().stream()).findFirst();
    if (failure.isPresent()) {
      throw new EngineException(
          "--against finds callers with the engines' parsers: " + failure.get());
    }
  }

  /** The stored functions with no source that the engines need beside the library. */
  public List<SourceFile> neededOrphans() {
    return orphans.values().stream().filter(each -> reached.contains(each.identifier())).toList();
  }

  /** What must be published before it runs. */
  public List<Probes> probes() {
    return probes;
  }

  /** The engines must have the library, with the orphans and the probes. */
  public List<Effect> run(List<Session> sessions, VersionVerifier.Store store) {
    return steps.stream()
        .map(
            step ->
                new Effect(
                    step.subject(),
                    step.cause(),
                    step.callees(),
                    step.verifier()
                        .map(each -> each.run(sessions, store))
                        .orElse(VersionReport.NONE)))
        .toList();
  }

  private void noteEdits(SourceFile source) {
    for (Routine routine : routinesOf(source)) {
      String edit = publishedAs(routine).map(old -> differences(old, routine)).orElse("new");
      if (!edit.isEmpty()) {
        edits.put(routine, edit);
      }
    }
    removedFrom(source).forEach(routine -> edits.put(routine, "removed"));
  }

  private void plan(SourceFile source) {
    if (orphans.containsKey(source.identifier())) {
      steps.add(new Step(source.identifier(), "no source, but stays until it is dropped"));
    }
    Probes own = new Probes(source);
    probes.add(own);
    for (Routine routine : routinesOf(source)) {
      Optional<Routine> old = publishedAs(routine);
      if (old.isEmpty()) {
        steps.add(new Step(routine, "new"));
      } else {
        planComparison(old.get(), routine, own);
      }
    }
    removedFrom(source).forEach(routine -> steps.add(new Step(routine, "removed")));
  }

  private void planComparison(Routine old, Routine routine, Probes own) {
    List<FunctionIdentifier> callees =
        Stream.concat(editedCallees(before, old), editedCallees(after, routine))
            .distinct()
            .toList();
    String edit = edits.get(routine);
    if (edit == null && callees.isEmpty()) {
      return;
    }
    after.withCallees(routine).forEach(each -> reached.add(each.function()));
    Optional<VersionVerifier> verifier =
        Optional.of(new VersionVerifier(routine, after, old, before, own));
    if (edit != null) {
      steps.add(new Step(routine.toString(), edit, List.of(), verifier));
    } else if (own.source().metadata().secure()
        || before.source(old.function()).metadata().secure()) {
      steps.add(new Step(routine.toString(), "calls a changed function", List.of(), verifier));
    } else {
      steps.add(new Step(routine.toString(), "calls", callees, verifier));
    }
  }

  /** The functions that a routine itself calls, and that are edited or call one that is. */
  private Stream<FunctionIdentifier> editedCallees(SourceParser library, Routine routine) {
    return library.callees(routine).stream()
        .filter(
            callee ->
                !edits.isEmpty()
                    && library.withCallees(callee).stream().anyMatch(edits::containsKey))
        .map(Routine::function);
  }

  /** What differs that a call can tell, or else the empty text. Docs and hints are not among it. */
  private String differences(Routine old, Routine routine) {
    List<String> parts = new ArrayList<>();
    List<Dialect> bodies =
        Stream.of(Dialect.values())
            .filter(each -> !old.sql(each).equals(routine.sql(each)))
            .toList();
    if (!bodies.isEmpty()) {
      parts.add(bodies.size() == 1 ? bodies.get(0).title() + " body" : "body");
    }
    if (!old.heading().parameters().equals(routine.heading().parameters())) {
      parts.add("parameter names");
    }
    if (old.isTableFunction() != routine.isTableFunction()
        || !old.overload().returnType().equals(routine.overload().returnType())) {
      parts.add("result type");
    }
    if (old.returnsNullOnNullInput() != routine.returnsNullOnNullInput()) {
      parts.add("on-null-input");
    }
    FunctionMetadata was = before.source(old.function()).metadata();
    FunctionMetadata is = after.source(routine.function()).metadata();
    if (!settings(was).equals(settings(is))) {
      parts.add("settings");
    }
    if (was.secure() != is.secure()) {
      parts.add("secure");
    }
    return String.join(", ", parts);
  }

  /** The properties by which a function pins an engine's settings. */
  private static Map<String, String> settings(FunctionMetadata function) {
    return Maps.filterKeys(
        function.properties(),
        key -> Stream.of(Dialect.values()).anyMatch(each -> key.startsWith(each + ".")));
  }

  private Optional<Routine> publishedAs(Routine routine) {
    return Optional.ofNullable(published.get(routine.function()))
        .flatMap(source -> source.metadata().definition(routine.overload().signature()))
        .map(overload -> new Routine(routine.function(), overload));
  }

  private List<Routine> removedFrom(SourceFile source) {
    return Stream.ofNullable(published.get(source.identifier()))
        .flatMap(old -> routinesOf(old).stream())
        .filter(routine -> source.metadata().definition(routine.overload().signature()).isEmpty())
        .toList();
  }

  private static List<Routine> routinesOf(SourceFile source) {
    return Routine.allOf(source.identifier(), source.metadata());
  }
}
