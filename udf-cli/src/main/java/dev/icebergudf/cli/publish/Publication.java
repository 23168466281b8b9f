package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import java.util.List;

/**
 * What publishing does to one function.
 *
 * @param details a line for each difference
 */
public record Publication(FunctionIdentifier function, Kind kind, List<String> details) {
  public enum Kind {
    CREATE,
    UPDATE,
    UNCHANGED
  }
}
