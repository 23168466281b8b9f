package dev.icebergudf.cli.site;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.publish.Edit;
import dev.icebergudf.cli.publish.SqlDiff;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Change.Operation;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the site may say of a function's past in a store.
 *
 * @param entries the latest changes, newest first
 * @param omitted how many earlier changes there are
 * @param endsSecure whether the store last served the function as secure, or may have
 * @param damage why the entries end early, if a file cannot be read
 */
record ChangeLog(List<Entry> entries, int omitted, boolean endsSecure, Optional<String> damage) {
  /** Each entry costs a read of a metadata file, which may be megabytes long. */
  private static final int MAX_ENTRIES = 20;

  /**
   * One change.
   *
   * @param diff the lines of a unified diff of the bodies
   */
  record Entry(
      Instant time,
      Operation operation,
      Optional<String> author,
      Optional<String> message,
      List<String> details,
      List<String> diff) {}

  static ChangeLog read(Contents store, SourceFile source) throws IOException {
    FunctionIdentifier function = source.identifier();
    List<Change> changes = List.of();
    List<FunctionMetadata> files = new ArrayList<>();
    Optional<String> damage = Optional.empty();
    try {
      changes = Lists.reverse(store.history(function).changes());
      // The oldest entry needs the state before it.
      for (Change change : Iterables.limit(changes, MAX_ENTRIES + 1)) {
        files.add(store.read(function, change.metadataFile()));
      }
    } catch (StoreException e) {
      damage = Optional.of(String.valueOf(e.getMessage()));
    }
    List<Entry> entries = entries(source, changes, files);
    return new ChangeLog(
        entries,
        changes.size() - entries.size(),
        files.isEmpty() ? damage.isPresent() : files.get(0).secure(),
        damage);
  }

  /**
   * Goes from the newest change back. From the first one that touches a secure state, diffs and
   * messages are left out: an open version before it may have the same body, and a message may tell
   * what the secret is.
   *
   * @param files the metadata of each of the first changes
   */
  private static List<Entry> entries(
      SourceFile source, List<Change> changes, List<FunctionMetadata> files) {
    int known = files.size() == changes.size() ? files.size() : files.size() - 1;
    boolean hidden = source.metadata().secure();
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < Math.min(known, MAX_ENTRIES); i++) {
      Change change = changes.get(i);
      boolean isFirst = i + 1 == changes.size();
      hidden |= files.get(i).secure() || (!isFirst && files.get(i + 1).secure());
      Optional<FunctionMetadata> after = servedBy(change, files.get(i));
      Optional<FunctionMetadata> before =
          isFirst ? Optional.empty() : servedBy(changes.get(i + 1), files.get(i + 1));
      entries.add(
          new Entry(
              change.time(),
              change.operation(),
              change.attribution().author(),
              hidden ? Optional.empty() : change.attribution().message(),
              new Edit(source.identifier(), before, after).details(),
              hidden || after.isEmpty() ? List.of() : SqlDiff.between(before, after)));
    }
    return entries;
  }

  /** A drop serves nothing, and an import stands for a step that was taken in another store. */
  private static Optional<FunctionMetadata> servedBy(Change change, FunctionMetadata itsFile) {
    return change.isDrop() || change.operation() == Operation.IMPORT
        ? Optional.empty()
        : Optional.of(itsFile);
  }
}
