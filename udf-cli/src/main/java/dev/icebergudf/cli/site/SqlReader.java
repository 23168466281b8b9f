package dev.icebergudf.cli.site;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.CallSite;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.review.Findings;
import dev.icebergudf.cli.site.SqlListing.Kind;
import dev.icebergudf.cli.site.SqlListing.Mark;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads bodies with the engines' parsers, for their calls and their colours. A body that cannot be
 * parsed is shown all the same, with a warning.
 */
final class SqlReader {
  private final Parsers parsers;
  private final Findings findings;
  private final Library library;
  private final CallGraph graph;
  private final Set<String> warnings = new HashSet<>();

  SqlReader(List<SourceFile> sources, Parsers parsers, Findings findings) {
    this.parsers = parsers;
    this.findings = findings;
    this.library = Library.of(sources);
    List<Dialect> used =
        Stream.of(Dialect.values())
            .filter(
                dialect ->
                    library.routines().stream().anyMatch(each -> each.sql(dialect).isPresent()))
            .toList();
    this.graph = new CallGraph(library, parsers, used);
    parsers.prepare(used);
  }

  /** Whether every body that has been asked for could be parsed. */
  boolean parsedAll() {
    return warnings.isEmpty();
  }

  /** The other functions that any overload calls, in any dialect. */
  Set<FunctionIdentifier> calleesOf(SourceFile source) {
    return library.overloads(source.identifier()).stream()
        .flatMap(
            routine ->
                Stream.of(Dialect.values())
                    .filter(dialect -> parse(routine, dialect).isPresent())
                    .flatMap(dialect -> callsIn(routine, dialect)))
        .map(site -> site.callee().function())
        .filter(callee -> !callee.equals(source.identifier()))
        .collect(toImmutableSet());
  }

  /** The bodies of an overload. Dialects that have the same text share a listing. */
  List<SqlListing> listingsOf(Routine routine) {
    DefinitionVersion version = routine.overload().currentVersion();
    Map<String, List<String>> dialectsByText =
        version.dialects().stream()
            .sorted(Html.DIALECT_ORDER)
            .collect(
                groupingBy(
                    dialect -> version.sqlFor(dialect).orElseThrow().sql(),
                    LinkedHashMap::new,
                    toList()));
    List<SqlListing> listings = new ArrayList<>();
    dialectsByText.forEach(
        (sql, dialects) -> listings.add(new SqlListing(dialects, sql, marks(routine, dialects))));
    return listings;
  }

  /** The marks that the first parser to take a text finds in it. */
  private List<Mark> marks(Routine routine, List<String> dialects) {
    for (String name : dialects) {
      Optional<Dialect> dialect = Dialect.named(name);
      Optional<Body> body = dialect.flatMap(known -> parse(routine, known));
      if (body.isPresent()) {
        return marks(routine, dialect.orElseThrow(), body.get());
      }
    }
    return List.of();
  }

  private List<Mark> marks(Routine routine, Dialect dialect, Body body) {
    Map<Span, FunctionIdentifier> callees =
        callsIn(routine, dialect)
            .collect(toMap(site -> site.call().name().span(), site -> site.callee().function()));
    List<Mark> marks = new ArrayList<>();
    for (Call call : body.calls()) {
      marks.add(
          new Mark(
              call.name().span(), Kind.CALL, Optional.ofNullable(callees.get(call.name().span()))));
    }
    for (Name name : body.references()) {
      if (routine.parameterOf(name).isPresent()) {
        marks.add(new Mark(name.span(), Kind.PARAMETER, Optional.empty()));
      }
    }
    body.literals()
        .forEach(each -> marks.add(new Mark(each.span(), Kind.LITERAL, Optional.empty())));
    marks.sort(Comparator.comparingInt(mark -> mark.span().start()));
    return marks;
  }

  private Stream<CallSite> callsIn(Routine routine, Dialect dialect) {
    return graph.callsIn(routine, dialect).stream()
        .filter(site -> !site.callee().isBehindBuiltIn());
  }

  private Optional<Body> parse(Routine routine, Dialect dialect) {
    Optional<String> sql = routine.sql(dialect);
    try {
      if (sql.isEmpty()) {
        return Optional.empty();
      }
      if (parsers.body(dialect, routine.heading(), sql.get()) instanceof Body body) {
        return Optional.of(body);
      }
      warn(
          "the %s body of %s does not parse, so its calls are not shown"
              .formatted(dialect, routine));
    } catch (EngineException e) {
      warn("the calls in %s bodies are not shown: %s".formatted(dialect, e.getMessage()));
    }

    return Optional.empty();
  }

  private void warn(String warning) {
    if (warnings.add(warning)) {
      findings.warn(warning);
    }
  }
}
