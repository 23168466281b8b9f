package dev.icebergudf.cli.publish;

import dev.icebergudf.server.store.Contents;
import java.io.IOException;
import java.util.List;

/** Sees what a command would change before anything is written, and refuses it by throwing. */
public interface Review {

  /**
   * The edits take effect only on the store that was reviewed. So if another writer gets in first,
   * this is called again, with the edits worked out afresh.
   *
   * @param edits every function that would change, which may be none
   * @param stored the store as it is before the edits
   */
  void check(List<Edit> edits, Contents stored) throws IOException;
}
