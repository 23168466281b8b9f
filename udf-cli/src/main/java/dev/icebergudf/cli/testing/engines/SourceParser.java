package dev.icebergudf.cli.testing.engines;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import com.google.common.graph.Traverser;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.CallSite;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.library.Volatility;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.OverloadNotes;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.source.SqlOrigin;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.ParserLimits;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses the SQL of sources for each engine under test, and goes on if a parser cannot be had. */
public final class SourceParser {
  private final List<Dialect> dialects;
  private final Parsers parsers;
  private final Map<FunctionIdentifier, SourceFile> sources;
  private final Library library;
  private final CallGraph graph;
  private final Table<Routine, Dialect, List<Volatility>> volatilities = HashBasedTable.create();
  private final Set<String> failures = Collections.synchronizedSet(new LinkedHashSet<>());

  public SourceParser(List<Dialect> dialects, Parsers parsers, List<SourceFile> library) {
    this.sources = Maps.uniqueIndex(library, SourceFile::identifier);
    this.library = Library.of(library);
    this.graph = new CallGraph(this.library, parsers, dialects);
    this.dialects = dialects;
    this.parsers = parsers;
  }

  /**
   * Refuses each body that is past a parser's limits, before an engine spends minutes on it.
   *
   * @throws InvalidSourcesException if there is one
   */
  public void checkLimits(List<SourceFile> chosen) {
    List<Problem> problems = new ArrayList<>();
    for (SourceFile source : chosen) {
      for (Routine routine : Routine.allOf(source.identifier(), source.metadata())) {
        for (Dialect dialect : dialects) {
          Optional<String> large = routine.sql(dialect).filter(ParserLimits::mayExceed);
          if (parse(dialect, routine.heading(), large) instanceof SyntaxError error
              && error.isPastLimit()) {
            String message =
                "the %s body of (%s) is too large: %s"
                    .formatted(dialect, routine.overload().definitionId(), error.message());
            problems.add(
                new Problem(source.file(), source.notesOn(routine.overload()).line(), message));
          }
        }
      }
    }
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(problems);
    }
  }

  /** The bodies that parse. One that does not fails its tests, with the engine's own message. */
  public Map<Dialect, Body> bodies(Routine routine) {
    return parseAll(routine.heading(), routine::sql);
  }

  /** Reads an expression, such as the argument of a test. */
  public Map<Dialect, Body> expression(SourceSql sql) {
    return parseAll(Heading.NONE, dialect -> sql.in(dialect.toString()));
  }

  public SourceFile source(FunctionIdentifier function) {
    return requireNonNull(sources.get(function));
  }

  /** What a parser makes of a routine's body, if there are both. */
  public Optional<ParsedBody> parse(Routine routine, Dialect dialect) {
    return Optional.ofNullable(parse(dialect, routine.heading(), routine.sql(dialect)));
  }

  /** The calls of the library in one body. */
  public List<CallSite> callsIn(Routine routine, Dialect dialect) {
    return parse(routine, dialect).isPresent() ? graph.callsIn(routine, dialect) : List.of();
  }

  /** The overloads that a call may mean. */
  public List<Routine> candidates(CallSite site) {
    return library.candidates(site.caller(), site.callee().function(), site.call());
  }

  /** The routines that any of a routine's own bodies may call. */
  public List<Routine> callees(Routine routine) {
    return dialects.stream()
        .flatMap(dialect -> callsIn(routine, dialect).stream())
        .flatMap(site -> candidates(site).stream())
        .distinct()
        .toList();
  }

  /** A routine, and then all that it may call, directly or not. */
  public List<Routine> withCallees(Routine routine) {
    return ImmutableList.copyOf(Traverser.forGraph(this::callees).breadthFirst(routine));
  }

  /** Whether a routine's answers may show the constants of a secure body. */
  public boolean reachesSecure(Routine routine) {
    return withCallees(routine).stream()
        .anyMatch(each -> source(each.function()).metadata().secure());
  }

  /** The parts of one body that may give another value for the same arguments. */
  public List<Volatility> volatility(Routine routine, Dialect dialect) {
    if (!(parse(routine, dialect).orElse(null) instanceof Body body)) {
      return List.of();
    }
    try {
      return volatilities
          .row(routine)
          .computeIfAbsent(
              dialect, unused -> Volatility.in(parsers, dialect, routine.heading(), body));
    } catch (EngineException e) {
      failures.add(String.valueOf(e.getMessage()));
      return List.of();
    }
  }

  /** The line that holds a character of a body, unless it is in JSON or a default has made it. */
  public Optional<SqlOrigin.Line> lineAt(Routine routine, Dialect dialect, int offset) {
    OverloadNotes notes = source(routine.function()).notesOn(routine.overload());
    return Optional.ofNullable(notes.origins().get(dialect.toString()))
        .map(origin -> origin.lineAt(routine.sql(dialect).orElseThrow(), offset));
  }

  /** Why a parser could not be had, or stopped. */
  public List<String> failures() {
    return List.copyOf(failures);
  }

  private Map<Dialect, Body> parseAll(Heading heading, Function<Dialect, Optional<String>> texts) {
    Map<Dialect, Body> bodies = new EnumMap<>(Dialect.class);
    for (Dialect dialect : dialects) {
      if (parse(dialect, heading, texts.apply(dialect)) instanceof Body body) {
        bodies.put(dialect, body);
      }
    }
    return bodies;
  }

  private @Nullable ParsedBody parse(Dialect dialect, Heading heading, Optional<String> sql) {
    try {
      return sql.map(text -> parsers.body(dialect, heading, text)).orElse(null);
    } catch (EngineException e) {
      failures.add(String.valueOf(e.getMessage()));
      return null;
    }
  }
}
