package dev.icebergudf.cli.library;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import dev.icebergudf.cli.syntax.Heading;
import dev.icebergudf.cli.syntax.ParsedBody;
import dev.icebergudf.cli.syntax.Parser;
import dev.icebergudf.sandbox.parser.ParserProcess;
import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The engines' own parsers, with no running engine. Each is fetched and started when it is first
 * needed, which takes seconds, and then reads a body in milliseconds. Threads may share it.
 *
 * <p>Where a parser cannot be had, for want of its JDK, of Maven or of a network, each use of it
 * throws the same {@link EngineException}.
 */
public final class Parsers implements AutoCloseable {
  private record Text(Dialect dialect, Heading heading, String sql) {}

  private final Consumer<String> progress;
  private final Map<Text, ParsedBody> bodies =
      CacheBuilder.newBuilder().softValues().<Text, ParsedBody>build().asMap();
  private final Map<Dialect, ParserProcess> started = new EnumMap<>(Dialect.class);
  private final Map<Dialect, EngineException> failures = new EnumMap<>(Dialect.class);

  /**
   * Starts nothing yet.
   *
   * @param progress takes a line about each download
   */
  public Parsers(Consumer<String> progress) {
    this.progress = progress;
  }

  /** Parsers that are never started. Each use fails, with the given reason. */
  public static Parsers none(String why) {
    Parsers parsers = new Parsers(line -> {});
    for (Dialect dialect : Dialect.values()) {
      parsers.failures.put(dialect, new EngineException(why));
    }
    return parsers;
  }

  /** Starts parsers side by side, ahead of their use. One that cannot be had fails only then. */
  public synchronized void prepare(Collection<Dialect> dialects) {
    for (Dialect dialect : dialects) {
      if (!started.containsKey(dialect) && !failures.containsKey(dialect)) {
        try {
          started.put(dialect, ParserProcess.start(dialect, progress));
        } catch (EngineException e) {
          failures.put(dialect, e);
        }
      }
    }
  }

  public synchronized Parser of(Dialect dialect) {
    prepare(List.of(dialect));
    EngineException failure = failures.get(dialect);
    if (failure != null) {
      throw failure;
    }
    ParserProcess process = requireNonNull(started.get(dialect));
    return new Parser(dialect, process::parse, process::tokens);
  }

  /** As {@link Parser#body}. A text is parsed once, however many ask for it. */
  public ParsedBody body(Dialect dialect, Heading heading, String sql) {
    return bodies.computeIfAbsent(
        new Text(dialect, heading, sql), text -> of(dialect).body(heading, sql));
  }

  @Override
  public synchronized void close() {
    started.values().forEach(ParserProcess::close);
    started.clear();
  }
}
