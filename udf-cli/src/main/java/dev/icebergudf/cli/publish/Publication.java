package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import java.util.List;
import java.util.Optional;

/**
 * What publishing does to one function.
 *
 * @param details a line for each difference
 */
public record Publication(
    FunctionIdentifier function,
    Kind kind,
    List<String> details,
    Optional<FunctionMetadata> before,
    FunctionMetadata after) {
  /** How the bodies change, as the lines of a unified diff. */
  public List<String> sqlDiff() {
    return SqlDiff.between(before, after);
  }

  public enum Kind {
    CREATE,
    UPDATE,
    UNCHANGED
  }
}
