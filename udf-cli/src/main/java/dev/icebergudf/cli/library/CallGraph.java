package dev.icebergudf.cli.library;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Who calls whom in a library. It parses a body only when a question needs it. */
public final class CallGraph {
  /** Narrows a search for callers. */
  public interface Filter {
    Filter NONE = new Filter() {};

    /** Whether to look at a routine's body in a dialect, which may be one that has no parser. */
    default boolean reads(Routine caller, String dialect) {
      return true;
    }

    default boolean counts(CallSite site) {
      return true;
    }
  }

  /**
   * What is known of who calls a function.
   *
   * @param sites the calls of each function that has any, from the first of its bodies that does
   * @param unread why each of some other functions, whose text has the name, could not be parsed
   */
  public record Callers(
      Map<FunctionIdentifier, List<CallSite>> sites, Map<FunctionIdentifier, String> unread) {
    public Set<FunctionIdentifier> found() {
      return sites.keySet();
    }
  }

  private final Library library;
  private final Parsers parsers;
  private final List<Dialect> dialects;

  /** Takes the dialects whose parsers a search for callers may start, the preferred one first. */
  public CallGraph(Library library, Parsers parsers, List<Dialect> dialects) {
    this.library = library;
    this.parsers = parsers;
    this.dialects = dialects;
  }

  /**
   * The calls of the library in a routine's body. One that is missing or does not parse has none.
   */
  public List<CallSite> callsIn(Routine caller, Dialect dialect) {
    return caller
        .sql(dialect)
        .flatMap(sql -> parse(dialect, caller.heading(), sql))
        .map(body -> callsIn(caller, dialect, body).toList())
        .orElse(List.of());
  }

  /**
   * Every routine, each after all that it may call. In a cycle, the routine that was reached first
   * comes last.
   *
   * @param counts says which names to take for calls of the library
   */
  public List<Routine> calleesFirst(Dialect dialect, Predicate<Callee> counts) {
    Traverser<Routine> callees =
        Traverser.forGraph(
            caller ->
                callsIn(caller, dialect).stream()
                    .filter(site -> counts.test(site.callee()))
                    .map(site -> library.candidates(caller, site.callee().function(), site.call()))
                    .flatMap(List::stream)
                    .toList());
    return ImmutableList.copyOf(callees.depthFirstPostOrder(library.routines()));
  }

  /** The functions whose bodies call one. It parses only the bodies that have its name. */
  public Callers callersOf(FunctionIdentifier callee, Filter filter) {
    Callers callers = new Callers(new LinkedHashMap<>(), new LinkedHashMap<>());
    for (Routine caller : library.mentioning(callee)) {
      for (String sql : textsNaming(callee, caller, filter)) {
        if (!callers.found().contains(caller.function())) {
          search(callee, caller, sql, filter, callers);
        }
      }
    }
    callers.unread().keySet().removeAll(callers.found());
    return callers;
  }

  /**
   * Some functions, and all that call them, directly or not, from a body or from a source's test.
   */
  public Set<FunctionIdentifier> affectedBy(
      Set<FunctionIdentifier> changed, List<SourceFile> sources) {
    Traverser<FunctionIdentifier> callers =
        Traverser.forGraph(
            callee ->
                Iterables.concat(
                    callersOf(callee, Filter.NONE).found(),
                    sources.stream()
                        .filter(source -> testsCall(source, callee))
                        .map(SourceFile::identifier)
                        .toList()));
    return ImmutableSet.copyOf(callers.breadthFirst(changed));
  }

  private Stream<CallSite> callsIn(Routine caller, Dialect dialect, Body body) {
    return body.calls().stream()
        .flatMap(
            call ->
                library.resolve(dialect, caller.function(), call.name()).stream()
                    .map(callee -> new CallSite(caller, dialect, body, call, callee)));
  }

  /** Trino's comes first, since its parser is the quicker to fetch and to start. */
  private static List<String> textsNaming(
      FunctionIdentifier callee, Routine caller, Filter filter) {
    return caller.overload().currentVersion().sqlRepresentations().stream()
        .filter(body -> filter.reads(caller, body.dialect()))
        .sorted(Comparator.comparing(body -> !body.dialect().equalsIgnoreCase("trino")))
        .map(SqlRepresentation::sql)
        .filter(sql -> Callees.mayCall(sql, callee))
        .distinct()
        .toList();
  }

  /** Where two dialects share a text, either parser can tell what it calls. */
  private void search(
      FunctionIdentifier callee, Routine caller, String sql, Filter filter, Callers callers) {
    List<Dialect> sharing =
        dialects.stream().filter(each -> caller.sql(each).equals(Optional.of(sql))).toList();
    List<String> failures = new ArrayList<>();
    for (Dialect dialect : sharing) {
      try {
        if (parsers.body(dialect, caller.heading(), sql) instanceof Body body) {
          List<CallSite> sites =
              sharing.stream()
                  .flatMap(each -> callsIn(caller, each, body))
                  .filter(site -> site.callee().function().equals(callee) && filter.counts(site))
                  .toList();
          if (!sites.isEmpty()) {
            callers.sites().put(caller.function(), sites);
          }
          return;
        }
        failures.add("a body does not parse");
      } catch (EngineException e) {
        failures.add(String.valueOf(e.getMessage()));
      }
    }
    failures.add("only trino and spark bodies can be parsed");
    callers.unread().putIfAbsent(caller.function(), failures.get(0));
  }

  private boolean testsCall(SourceFile source, FunctionIdentifier callee) {
    return source.tests().stream()
        .flatMap(test -> test.expressions().stream())
        .anyMatch(sql -> dialects.stream().anyMatch(each -> calls(source, each, sql, callee)));
  }

  private boolean calls(
      SourceFile source, Dialect dialect, SourceSql expression, FunctionIdentifier callee) {
    try {
      return expression
          .in(dialect.toString())
          .filter(sql -> Callees.mayCall(sql, callee))
          .flatMap(sql -> parse(dialect, Heading.NONE, sql))
          .stream()
          .flatMap(body -> body.calls().stream())
          .flatMap(call -> library.resolve(dialect, source.identifier(), call.name()).stream())
          .anyMatch(each -> each.function().equals(callee));
    } catch (EngineException e) {
      // A test run reports a parser that it cannot have, and goes on without it.
      return false;
    }
  }

  private Optional<Body> parse(Dialect dialect, Heading heading, String sql) {
    return parsers.body(dialect, heading, sql) instanceof Body body
        ? Optional.of(body)
        : Optional.empty();
  }
}
