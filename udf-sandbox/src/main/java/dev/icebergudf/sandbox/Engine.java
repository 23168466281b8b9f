package dev.icebergudf.sandbox;

import dev.icebergudf.sandbox.process.EngineException;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.sql.Dialect;
import java.time.Duration;

/**
 * One session in a running engine, whose Iceberg tables are in the catalog {@code lake}. {@code
 * USE}, {@code SET} and {@code PREPARE} last from one statement to the next. The time zone is UTC.
 */
public interface Engine extends AutoCloseable {
  Dialect dialect();

  /** The process that plans queries. */
  long pid();

  /**
   * Runs one statement to its end.
   *
   * @throws EngineException if the engine has stopped, or gives no answer in time
   */
  Result run(String sql);

  /** As {@link #run(String)}, with a time limit of its own. */
  Result run(String sql, Duration timeout);

  /**
   * Goes on in a new session, with nothing that {@code USE}, {@code SET} or {@code PREPARE} has
   * left, and no temporary view.
   *
   * @throws EngineException if the engine has stopped
   */
  void newSession();

  /** Runs a statement that must succeed. */
  default Result.Rows query(String sql) {
    Result result = run(sql);
    if (result instanceof Result.Failure failure) {
      throw new EngineException(
          "%s failed on %s%n%s".formatted(dialect().title(), sql, failure.message()));
    }
    return (Result.Rows) result;
  }

  @Override
  void close();
}
