package dev.icebergudf.cli.translate.tospark.invocation;

import dev.icebergudf.cli.translate.tospark.value.Value;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The arguments of a call, which are translated on demand since a lambda needs the others. */
public interface Operands {
  int size();

  boolean isLambda(int position);

  Value value(int position);

  /**
   * A lambda, as a value with its body's type.
   *
   * @param variables what each of its variables holds. Their texts are not used.
   * @param finish is applied to its body
   */
  Value lambda(int position, List<Value> variables, UnaryOperator<Value> finish);

  default Value lambda(int position, Value... variables) {
    return lambda(position, List.of(variables), UnaryOperator.identity());
  }

  /** Every argument, none of which may be a lambda. */
  default List<Value> values() {
    return IntStream.range(0, size()).mapToObj(this::value).toList();
  }
}
