package dev.icebergudf.cli.testing.rig;

import dev.icebergudf.cli.library.CallGraph;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.library.Parsers;
import dev.icebergudf.cli.source.InvalidSourcesException;
import dev.icebergudf.cli.source.Problem;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.source.SourceSql;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.ParserLimits;
import dev.icebergudf.cli.syntax.SyntaxError;
import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the engines' parsers make of a library's SQL. Each text is parsed once. */
public final class Syntax implements AutoCloseable {
  private record Text(Dialect engine, Heading heading, String sql) {}

  private static final Heading NO_FUNCTION = new Heading("", List.of(), false);

  private final List<Dialect> engines;
  private final Parsers parsers;
  private final Map<Text, Optional<Body>> parsed = new HashMap<>();
  private final Set<String> failures = new LinkedHashSet<>();

  public Syntax(List<Dialect> engines, Consumer<String> progress) {
    this.engines = engines;
    parsers = new Parsers(progress);
  }

  /**
   * Refuses each body that is past a parser's limits, before an engine spends minutes on it.
   *
   * @throws InvalidSourcesException if there is one
   */
  public void checkLimits(List<SourceFile> sources) {
    List<Problem> problems = new ArrayList<>();
    for (SourceFile source : sources) {
      for (Definition overload : source.metadata().definitions()) {
        for (Dialect engine : engines) {
          engine
              .bodyOf(overload)
              .filter(ParserLimits::mayExceed)
              .flatMap(sql -> pastLimit(engine, sql))
              .map(
                  limit ->
                      "the %s body of (%s) is too large: %s"
                          .formatted(engine.toString(), overload.definitionId(), limit.message()))
              .ifPresent(
                  message ->
                      problems.add(
                          new Problem(source.file(), source.notesOn(overload).line(), message)));
        }
      }
    }
    if (!problems.isEmpty()) {
      throw new InvalidSourcesException(problems);
    }
  }

  /** Starts the parsers, without waiting for them. */
  public void prepare() {
    parsers.prepare(engines.stream().toList());
  }

  /** The bodies that parse. One that does not fails its tests, with the engine's own message. */
  public Map<Dialect, Body> bodies(Target target) {
    Heading heading = Heading.of(target.function(), target.overload());
    return parse(
        heading,
        dialect -> target.overload().currentVersion().sqlFor(dialect).map(SqlRepresentation::sql));
  }

  /** Reads an expression, such as the argument of a test. */
  public Map<Dialect, Body> expression(SourceSql sql) {
    return parse(NO_FUNCTION, sql::in);
  }

  public CallGraph callGraph(Library library) {
    return new CallGraph(library, parsers, engines);
  }

  /** Why a parser could not be had, or stopped. */
  public List<String> failures() {
    return List.copyOf(failures);
  }

  @Override
  public void close() {
    parsers.close();
  }

  private Map<Dialect, Body> parse(Heading heading, Function<String, Optional<String>> byDialect) {
    Map<Dialect, Body> bodies = new EnumMap<>(Dialect.class);
    for (Dialect engine : engines) {
      byDialect
          .apply(engine.toString())
          .flatMap(sql -> parsed.computeIfAbsent(new Text(engine, heading, sql), this::parse))
          .ifPresent(body -> bodies.put(engine, body));
    }
    return bodies;
  }

  private Optional<SyntaxError> pastLimit(Dialect engine, String sql) {
    prepare();
    try {
      return parsers.of(engine).pastLimit(sql);
    } catch (EngineException e) {
      failures.add(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  private Optional<Body> parse(Text text) {
    try {
      return parsers.body(text.engine(), text.heading(), text.sql()) instanceof Body body
          ? Optional.of(body)
          : Optional.empty();
    } catch (EngineException e) {
      failures.add(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }
}
