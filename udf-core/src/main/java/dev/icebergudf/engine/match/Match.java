package dev.icebergudf.engine.match;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** How a call came out. A definition is named by its position among those that were offered. */
public sealed interface Match {
  /**
   * The definition that the call means.
   *
   * @param argumentIndexes for each parameter, the position of its argument in the call
   * @param constants for each parameter, the value to pass in place of its argument, if any
   * @param byTypes whether the arguments' types decided it, so that no literal's value mattered
   */
  record Found(
      int definition,
      List<Integer> argumentIndexes,
      List<Optional<Constant>> constants,
      boolean byTypes)
      implements Match {}

  /**
   * No definition fits, or no one fits best.
   *
   * @param listed the definitions to show the caller
   * @param lacking a definition that the call may mean, but for a type that the engine lacks
   */
  record Failed(boolean ambiguous, String problem, List<Integer> listed, Optional<Integer> lacking)
      implements Match {
    public String message(
        String function, List<CallArgument> arguments, IntFunction<String> signatures) {
      return "Cannot call %s(%s): %s. Overloads: %s"
          .formatted(
              function,
              arguments.stream().map(CallArgument::toString).collect(joining(", ")),
              problem,
              listed.isEmpty()
                  ? "none"
                  : listed.stream().map(signatures::apply).collect(joining(", ")));
    }
  }
}
