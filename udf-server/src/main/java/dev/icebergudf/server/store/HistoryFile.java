package dev.icebergudf.server.store;

import dev.icebergudf.catalog.FunctionIdentifier;
import java.util.List;
import java.util.Optional;

/**
 * What one file holds of a history: one or more changes in a row.
 *
 * @param previous the file that ends just before them, unless they start the history
 */
public record HistoryFile(
    FunctionIdentifier function, Optional<Link> previous, List<Change> changes) {
  /** The name of a history file, and the number of its last change. */
  public record Link(String file, int lastChange) {}

  public static HistoryFile whole(History history) {
    return new HistoryFile(history.function(), Optional.empty(), history.changes());
  }

  public int lastChange() {
    return changes.get(changes.size() - 1).number();
  }
}
