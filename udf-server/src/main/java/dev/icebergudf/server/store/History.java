package dev.icebergudf.server.store;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.Change.Operation;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** All that happened to one name, oldest first. It is empty for a name never published. */
public record History(FunctionIdentifier function, List<Change> changes) {
  public History {
    changes = List.copyOf(changes);
  }

  /** The change whose metadata is served, unless the function is dropped or never existed. */
  public Optional<Change> current() {
    return changes.isEmpty() || last().isDrop() ? Optional.empty() : Optional.of(last());
  }

  public Change last() {
    return changes.get(changes.size() - 1);
  }

  /** The change that was in force at a time. */
  public Optional<Change> at(Instant time) {
    return changes.stream()
        .filter(change -> !change.time().isAfter(time))
        .reduce((earlier, later) -> later);
  }

  /**
   * The state that came before the given one. A rollback counts as the change that it restored, so
   * stepping back from it goes further back rather than undoing it.
   */
  public Optional<Change> before(Change change) {
    int number = origin(change).number();
    return number == 1 ? Optional.empty() : Optional.of(origin(changes.get(number - 2)));
  }

  /** A time for the next change: now, or just after the last change if the clock is behind it. */
  public Instant nextTime(Instant now) {
    Instant time = now.truncatedTo(ChronoUnit.MILLIS);
    return changes.isEmpty() || time.isAfter(last().time()) ? time : last().time().plusMillis(1);
  }

  /** A name for the metadata file of the next change, which no other writer will choose. */
  public String newMetadataFile() {
    return Layout.newMetadataFile(changes.size() + 1);
  }

  /** Whether this is the other history, with or without later changes. */
  public boolean startsWith(History other) {
    int length = other.changes.size();
    return changes.size() >= length && changes.subList(0, length).equals(other.changes);
  }

  public History plus(
      Instant time,
      Operation operation,
      String metadataFile,
      OptionalInt reference,
      Attribution attribution) {
    List<Change> extended = new ArrayList<>(changes);
    extended.add(
        new Change(changes.size() + 1, time, operation, metadataFile, reference, attribution));
    return new History(function, extended);
  }

  private Change origin(Change change) {
    Change origin = change;
    while (origin.operation() == Operation.ROLLBACK) {
      origin = changes.get(origin.reference().orElseThrow() - 1);
    }
    return origin;
  }
}
