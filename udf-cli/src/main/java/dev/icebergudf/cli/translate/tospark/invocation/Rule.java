package dev.icebergudf.cli.translate.tospark.invocation;

import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.function.Function;

/**
 * How one function or operator of Trino's is written for Spark. Trino has analyzed the body, so a
 * rule is given only arguments that one of Trino's overloads takes.
 *
 * @param reader translates the arguments
 */
public record Rule(
    Kind kind, Function<Operands, List<Value>> reader, Function<Invocation, Value> writer) {
  /** What a function does with its arguments. */
  public enum Kind {
    /** The first null argument gives null. */
    STRICT,
    /** A null argument gives null, but the arguments after it are still evaluated. */
    EAGER,
    /** A null argument may give a value. */
    READS_NULL,
    /** An aggregate or a window function. */
    OVER_ROWS
  }
}
