package dev.icebergudf.cli.source;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One example call from a source's {@code tests:}.
 *
 * @param definitionId the overload under which it is written
 * @param arguments one for each parameter of that overload
 * @param tolerance its own, or else its definition's
 * @param user whom it runs as, if not as the usual user
 */
public record FunctionTest(
    Optional<String> name,
    int line,
    String definitionId,
    List<SourceSql> arguments,
    Expectation expected,
    Tolerance tolerance,
    Optional<String> user) {

  /** All of its SQL. */
  public List<SourceSql> expressions() {
    return Stream.concat(arguments.stream(), expected.cells().stream()).toList();
  }

  /** What the call should give. */
  public sealed interface Expectation {
    /** The SQL for the answer, row by row. */
    List<SourceSql> cells();
  }

  /** A scalar's result. */
  public record Value(SourceSql sql) implements Expectation {
    @Override
    public List<SourceSql> cells() {
      return List.of(sql);
    }
  }

  /** A table function's rows, in any order. Each has a value for every declared column. */
  public record Rows(List<List<SourceSql>> rows) implements Expectation {
    @Override
    public List<SourceSql> cells() {
      return rows.stream().flatMap(List::stream).toList();
    }
  }

  /**
   * An error.
   *
   * @param message what its message holds, or nothing for any error
   */
  public record Failure(Optional<SourceSql> message) implements Expectation {
    @Override
    public List<SourceSql> cells() {
      return List.of();
    }
  }
}
