package dev.icebergudf.sandbox;

import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.time.Duration;

/**
 * One session in a running engine, whose Iceberg tables are in the catalog {@code lake}. {@code
 * USE}, {@code SET} and {@code PREPARE} last from one statement to the next. The time zone is UTC.
 * A method throws {@link EngineException} if the engine has stopped, or gives no answer in time.
 */
public interface Engine extends AutoCloseable {
  Duration DEFAULT_TIMEOUT = Duration.ofMinutes(3);

  /** Whom a new session runs as, in both engines. */
  String DEFAULT_USER = "analyst";

  Dialect dialect();

  /** The process that plans queries. */
  long pid();

  /** Waits until the engine has started, as the first statement also does. */
  void awaitReady();

  /** Runs one statement to its end. An engine that takes longer than the limit is stopped. */
  Result run(String sql, Duration timeout);

  default Result run(String sql) {
    return run(sql, DEFAULT_TIMEOUT);
  }

  /** Runs a statement that must succeed. */
  default Result.Rows query(String sql) {
    Result result = run(sql);
    if (result instanceof Result.Failure failure) {
      throw new EngineException(
          "%s failed on %s%n%s".formatted(dialect().title(), sql, failure.message()));
    }
    return (Result.Rows) result;
  }

  /** Runs later statements of this session as a user. Nothing checks who that is. */
  void setUser(String user);

  /** Goes on in a new session, with no settings, prepared statements or temporary views. */
  void newSession();

  @Override
  void close();
}
