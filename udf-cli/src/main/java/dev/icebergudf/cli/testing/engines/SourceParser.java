package dev.icebergudf.cli.testing.engines;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.ParserLimits;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.cli.syntax.SyntaxNode;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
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
  private final CallGraph graph;
  private final Set<String> failures = new LinkedHashSet<>();

  public SourceParser(List<Dialect> dialects, Parsers parsers, List<SourceFile> library) {
    this.sources = Maps.uniqueIndex(library, SourceFile::identifier);
    this.graph = new CallGraph(Library.of(library), parsers, dialects);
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

  /** A routine and all that it may call, directly or not, with the source of each. */
  public Map<Routine, SourceFile> withCallees(Routine routine) {
    Iterable<Routine> reached =
        bodies(routine).keySet().stream()
            .findFirst()
            .map(dialect -> graph.reachableFrom(routine, dialect))
            .orElse(List.of(routine));
    return Maps.toMap(reached, each -> requireNonNull(sources.get(each.function())));
  }

  /** The first tokens of a statement, in each engine. There are none once a parser has failed. */
  public List<String> tokens(SourceSql sql, int limit) {
    return dialects.stream()
        .filter(dialect -> failures.isEmpty())
        .flatMap(
            dialect ->
                sql.in(dialect.toString()).stream()
                    .flatMap(text -> parsers.of(dialect).tokens(text, limit).stream()))
        .map(SyntaxNode::text)
        .toList();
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
