package dev.icebergudf.cli.source;

import java.util.List;
import java.util.Optional;

/**
 * One example call from a source's {@code tests:}.
 *
 * @param definitionId the overload under which it is written
 * @param arguments one for each parameter of that overload
 */
public record FunctionTest(
    Optional<String> name,
    int line,
    String definitionId,
    List<SourceSql> arguments,
    Expectation expected) {

  /** What the call should give. */
  public sealed interface Expectation {}

  /** A scalar's result. */
  public record Value(SourceSql sql) implements Expectation {}

  /** A table function's rows, in any order. Each has a value for every declared column. */
  public record Rows(List<List<SourceSql>> rows) implements Expectation {}
}
