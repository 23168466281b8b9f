package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import java.util.List;
import java.util.Optional;

/**
 * A change to one function that is about to be written.
 *
 * @param before nothing if the function is new, dropped or damaged
 * @param after nothing for a drop
 */
public record Edit(
    FunctionIdentifier function,
    Optional<FunctionMetadata> before,
    Optional<FunctionMetadata> after) {
  /** A line for each difference, or for each overload of a function that starts anew. */
  public List<String> details() {
    if (after.isEmpty()) {
      return List.of();
    }
    return before
        .filter(old -> old.functionUuid().equals(after.get().functionUuid()))
        .map(old -> Differences.between(old, after.get()))
        .orElseGet(() -> Differences.overloads(after.get()));
  }
}
