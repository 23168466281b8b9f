package dev.icebergudf.cli;

import dev.icebergudf.server.store.FunctionStore;
import dev.icebergudf.server.store.StoreLocation;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The option that names a store. The caller closes the store that it opens. */
@SuppressWarnings("NullAway.Init")
final class StoreOption {
  @Option(
      names = "--store",
      paramLabel = "STORE",
      required = true,
      description = "A folder, or s3://bucket/prefix. The first publish makes it.")
  private String store;

  StoreLocation location() {
    return StoreLocation.parse(store);
  }

  /** Opens a store that exists. */
  FunctionStore open() throws IOException {
    return location().open();
  }

  /** Opens a store that, if it is missing, is made by the first write. */
  FunctionStore openOrNew() throws IOException {
    return location().openOrNew();
  }
}
