package dev.icebergudf.cli.publish;

import com.google.common.collect.Lists;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.store.Change;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.History;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;

/** A change that turns {@code secure} off, after which every caller can read the bodies. */
final class Exposure {
  private Exposure() {}

  /**
   * Whether serving some metadata next would turn {@code secure} off. A function that is dropped
   * counts as it was last served, and a damaged one as it was in its last file that can be read.
   */
  static boolean wouldExpose(Contents contents, History history, FunctionMetadata next)
      throws IOException {
    if (next.secure()) {
      return false;
    }
    for (Change change : Lists.reverse(history.changes())) {
      try {
        return contents.read(history.function(), change.metadataFile()).secure();
      } catch (StoreException damaged) {
        // The change before it decides.
      }
    }
    return false;
  }

  static String refusal(History history) {
    return "%s would no longer be secure, so any caller could read its bodies; pass --allow-exposure if that is meant"
        .formatted(history.function());
  }
}
