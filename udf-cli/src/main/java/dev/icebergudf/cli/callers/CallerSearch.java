package dev.icebergudf.cli.callers;

import static java.util.stream.Collectors.toSet;

import com.google.common.graph.Traverser;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.CallSite;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.server.store.Contents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the callers of any number of functions, with one pass over each place that it searches. */
public final class CallerSearch {
  /**
   * What a search found.
   *
   * @param callers an entry for each target, in their order
   * @param searched how much it read of the store, and then of each source
   * @param notes what it does not search by design
   */
  public record Result(List<Callers> callers, List<String> searched, List<String> notes) {}

  private static final Comparator<Usage> ORDER =
      Comparator.comparing(Usage::caller)
          .thenComparing(usage -> usage.callee().toString())
          .thenComparing(Usage::certainty);

  /** A target's callers in the store, and the targets that those are in their turn. */
  private record Stored(List<Usage> usages, List<Unread> unread, List<Target> next) {}

  private final Library library;
  private final List<Unread> damaged;
  private final Parsers parsers;
  private final SearchScope scope;
  private final CallGraph graph;
  private final Map<Target, Stored> stored = new HashMap<>();

  /**
   * Searches a store as it is once some functions have changed.
   *
   * @param changes the next state of each, or nothing for one that is not served
   */
  public CallerSearch(
      Contents contents,
      Map<FunctionIdentifier, Optional<FunctionMetadata>> changes,
      Parsers parsers,
      SearchScope scope)
      throws IOException {
    Map<FunctionIdentifier, FunctionMetadata> functions = new HashMap<>(contents.allCurrent());
    changes.forEach(
        (function, next) -> functions.compute(function, (name, old) -> next.orElse(null)));
    this.damaged =
        contents.functions().stream()
            .filter(each -> !functions.containsKey(each) && !changes.containsKey(each))
            .map(each -> new Unread(each, "the stored metadata is damaged"))
            .toList();
    this.library = new Library(functions, changes.keySet());
    this.parsers = parsers;
    this.scope = scope;
    this.graph = new CallGraph(library, parsers, List.of(Dialect.values()));
  }

  public Result find(List<? extends Target> targets) throws IOException {
    Set<FunctionIdentifier> wanted = new HashSet<>();
    reachedFrom(targets).forEach(target -> wanted.add(target.function()));
    QuerySearch queries = new QuerySearch(library, parsers, wanted);
    List<String> searched = new ArrayList<>();
    searched.add(QuerySource.count(library.functions().size(), "stored function"));
    for (QuerySource source : scope.sources()) {
      searched.add(source.read(queries));
    }
    return new Result(
        targets.stream().map(target -> callersOf(target, queries)).toList(),
        searched,
        queries.notes);
  }

  private Callers callersOf(Target target, QuerySearch queries) {
    List<Usage> direct = usagesOf(target, queries);
    Set<Caller> directCallers = direct.stream().map(Usage::caller).collect(toSet());
    List<Usage> indirect = new ArrayList<>();
    Set<FunctionIdentifier> functions = new HashSet<>();
    Set<Unread> unread = new LinkedHashSet<>();
    for (Target each : reachedFrom(List.of(target))) {
      functions.add(each.function());
      unread.addAll(stored(each).unread());
      usagesOf(each, queries).stream()
          .filter(usage -> !directCallers.contains(usage.caller()))
          .forEach(indirect::add);
    }
    unread.addAll(damaged);
    queries.unread.stream().filter(each -> each.mayCallAny(functions)).forEach(unread::add);
    return new Callers(distinct(direct), distinct(indirect), List.copyOf(unread));
  }

  private List<Usage> usagesOf(Target target, QuerySearch queries) {
    return Stream.concat(
            stored(target).usages().stream(),
            queries.usages.get(target.function()).stream().filter(usage -> counts(target, usage)))
        .toList();
  }

  private Iterable<Target> reachedFrom(List<? extends Target> targets) {
    return Traverser.<Target>forGraph(target -> stored(target).next()).breadthFirst(targets);
  }

  private Stored stored(Target target) {
    return stored.computeIfAbsent(target, this::searchStore);
  }

  private Stored searchStore(Target target) {
    CallGraph.Callers callers =
        graph.callersOf(
            target.function(),
            new CallGraph.Filter() {
              @Override
              public boolean reads(Routine caller, String dialect) {
                return target.reads(caller, dialect);
              }

              @Override
              public boolean counts(CallSite site) {
                return CallerSearch.this.counts(target, Usage.of(site)) && !isOwnName(site);
              }
            });
    return new Stored(
        callers.sites().values().stream().flatMap(List::stream).map(Usage::of).toList(),
        callers.unread().entrySet().stream()
            .map(each -> new Unread(each.getKey(), each.getValue(), Set.of(target.function())))
            .toList(),
        callers.found().stream()
            .filter(function -> target.wantsIndirectCallers())
            .<Target>map(Target.Any::new)
            .toList());
  }

  private boolean counts(Target target, Usage usage) {
    return scope.covers(usage) && target.counts(usage);
  }

  /** An overload cannot call itself, so its own name means another overload or a built-in. */
  private boolean isOwnName(CallSite site) {
    FunctionIdentifier callee = site.callee().function();
    return site.caller().function().equals(callee)
        && library.candidates(site.caller(), callee, site.call()).isEmpty();
  }

  /** Keeps the surest of a caller's calls of each function. */
  private static List<Usage> distinct(List<Usage> usages) {
    Set<List<Object>> seen = new HashSet<>();
    return usages.stream()
        .sorted(ORDER)
        .filter(usage -> seen.add(List.of(usage.caller(), usage.callee())))
        .toList();
  }
}
