package dev.icebergudf.engine.match;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.Parameter;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A definition that has a parameter for each argument of a call, whatever their types.
 *
 * @param index its position among the definitions that were offered
 * @param positions for each argument, the position of its parameter
 */
record Candidate(int index, Definition definition, List<Integer> positions) {
  Parameter parameterFor(int argument) {
    return definition.parameters().get(positions.get(argument));
  }

  Type typeFor(int argument) {
    return parameterFor(argument).type();
  }

  /** The positions of the arguments, in the call's order. */
  IntStream arguments() {
    return IntStream.range(0, positions.size());
  }

  /** For each parameter, the position of its argument. */
  List<Integer> argumentIndexes() {
    return arguments().mapToObj(positions::indexOf).toList();
  }
}
