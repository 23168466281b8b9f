package dev.icebergudf.server.store.s3;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.HistoryFile;
import dev.icebergudf.server.store.HistoryFile.Link;
import dev.icebergudf.server.store.StoreException;
import dev.icebergudf.server.store.StoreJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The files that hold one history in S3, each of which names the one before it.
 *
 * <p>No file is ever changed or deleted, so writing the whole history for each change would take
 * quadratic space, and writing the change alone would cost a reader one request for each. Instead a
 * new file takes in the files before it while they are no longer than itself, as a binary counter
 * carries. These are the lengths of the files, before and after one more change:
 *
 * <pre>
 *   36, 18, 9, 8   becomes   72
 *   72             becomes   72, 1
 *   72, 1          becomes   72, 2
 * </pre>
 */
final class HistoryChain {
  /** A file up to this length is always taken in, so a short history takes one request. */
  private static final int SHORT_FILE = 8;

  /** No file grows past this by taking others in, which bounds how often a change is rewritten. */
  private static final int LONG_FILE = 1024;

  private record Segment(String name, HistoryFile file) {}

  private final FunctionIdentifier function;
  private final List<Segment> newestFirst;

  private HistoryChain(FunctionIdentifier function, List<Segment> newestFirst) {
    this.function = function;
    this.newestFirst = newestFirst;
  }

  /** Reads back from a function's newest history file, which one never published does not have. */
  static HistoryChain read(Contents store, FunctionIdentifier function, Optional<String> newest)
      throws IOException {
    List<Segment> segments = new ArrayList<>();
    if (newest.isPresent()) {
      Segment segment = readSegment(store, function, newest.get());
      segments.add(segment);
      // Each link leads to lower numbers, so even a damaged chain has an end.
      while (segment.file().previous().isPresent()) {
        Link link = segment.file().previous().get();
        String linking = store.location(function, segment.name());
        segment = readSegment(store, function, link.file());
        if (segment.file().lastChange() != link.lastChange()) {
          throw new StoreException(linking + " is damaged: it does not follow " + link.file());
        }
        segments.add(segment);
      }
    }
    return new HistoryChain(function, segments);
  }

  History history() {
    return new History(
        function,
        Lists.reverse(newestFirst).stream()
            .flatMap(segment -> segment.file().changes().stream())
            .toList());
  }

  /** The one new file that makes this chain hold a longer history, or none if it is no longer. */
  Optional<HistoryFile> extendedTo(History longer) {
    History held = history();
    checkArgument(longer.startsWith(held), "The history of %s can only be added to", function);
    List<Change> changes = longer.changes();
    int length = changes.size() - held.changes().size();
    if (length == 0) {
      return Optional.empty();
    }
    Optional<Link> previous = Optional.empty();
    for (Segment segment : newestFirst) {
      int older = segment.file().changes().size();
      if (older > Math.max(length, SHORT_FILE) || older + length > LONG_FILE) {
        previous = Optional.of(new Link(segment.name(), segment.file().lastChange()));
        break;
      }
      length += older;
    }
    return Optional.of(
        new HistoryFile(
            function, previous, changes.subList(changes.size() - length, changes.size())));
  }

  private static Segment readSegment(Contents store, FunctionIdentifier function, String name)
      throws IOException {
    byte[] json = store.requiredBytes(function, name);
    return new Segment(
        name, StoreJson.readHistoryFile(store.location(function, name), json, function::equals));
  }
}
