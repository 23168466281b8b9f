package dev.icebergudf.server.command;

import dev.icebergudf.server.location.StoreLocation;
import picocli.CommandLine.Option;

/** The option that names a store. */
public final class StoreOption {
  @Option(
      names = "--store",
      paramLabel = "STORE",
      required = true,
      description = "A folder, or s3://bucket/prefix. The first publish makes it.")
  private String store;

  public StoreLocation location() {
    return StoreLocation.parse(store);
  }
}
