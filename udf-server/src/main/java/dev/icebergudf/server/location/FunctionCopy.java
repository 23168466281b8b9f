package dev.icebergudf.server.location;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import dev.icebergudf.server.store.Batch;
import dev.icebergudf.server.store.Batch.Update;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.History;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What it takes to copy one function, found by reading each of its files on both sides. */
record FunctionCopy(Optional<Update> update, Outcome outcome, List<String> warnings) {
  enum Outcome {
    COPIED,
    UNCHANGED,
    INCOMPLETE
  }

  /** A metadata file on one side. Its fault, if it has one, is "missing" or "damaged". */
  private record StoredFile(String path, Optional<byte[]> bytes, Optional<String> fault) {
    static StoredFile read(Contents store, FunctionIdentifier function, String name)
        throws IOException {
      Optional<byte[]> bytes = store.bytes(function, name);
      return new StoredFile(store.folder(function) + "/" + name, bytes, faultOf(bytes));
    }

    private static Optional<String> faultOf(Optional<byte[]> bytes) {
      try {
        bytes.ifPresent(FunctionMetadataParser::fromJson);
        return bytes.isEmpty() ? Optional.of("missing") : Optional.empty();
      } catch (InvalidMetadataException e) {
        return Optional.of("damaged");
      }
    }
  }

  /** The target's history, {@code held}, is the start of the source's, or all of it. */
  static FunctionCopy plan(Contents source, History history, Contents target, History held)
      throws IOException {
    FunctionIdentifier function = history.function();
    Set<String> copiedEarlier = metadataFiles(held);
    Map<String, Batch.Source> files = new HashMap<>();
    List<String> warnings = new ArrayList<>();
    boolean whole = true;
    for (String name : metadataFiles(history)) {
      StoredFile original = StoredFile.read(source, function, name);
      StoredFile copy = StoredFile.read(target, function, name);
      if (original.fault().isPresent()) {
        whole &= copy.fault().isEmpty();
        warnings.add(
            "%s is %s, %s"
                .formatted(
                    original.path(),
                    original.fault().get(),
                    copy.fault().isEmpty()
                        ? "and can be restored from " + copy.path()
                        : "so the copy lacks it too"));
      } else if (copy.fault().isPresent()) {
        // The file is read again when it is written, so that no store has to fit in memory.
        String path = original.path();
        files.put(
            name,
            () -> source.bytes(function, name).orElseThrow(() -> new NoSuchFileException(path)));
        if (copiedEarlier.contains(name)) {
          warnings.add("%s was %s, and is copied again".formatted(copy.path(), copy.fault().get()));
        }
      } else if (!Arrays.equals(original.bytes().orElseThrow(), copy.bytes().orElseThrow())) {
        // Both are valid metadata, so nothing tells which one was changed.
        whole = false;
        warnings.add(
            "%s differs from %s: delete the wrong one, and copy from the store of the other"
                .formatted(copy.path(), original.path()));
      }
    }
    Optional<Update> update =
        files.isEmpty() && held.equals(history)
            ? Optional.empty()
            : Optional.of(new Update(history, files));
    Outcome ifWhole = update.isPresent() ? Outcome.COPIED : Outcome.UNCHANGED;
    return new FunctionCopy(update, whole ? ifWhole : Outcome.INCOMPLETE, warnings);
  }

  private static Set<String> metadataFiles(History history) {
    return history.changes().stream().map(Change::metadataFile).collect(toImmutableSet());
  }
}
