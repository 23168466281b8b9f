package dev.icebergudf.server.rules;

import java.nio.file.Files;
import java.nio.file.Path;

/** The file at the top of every store. A search for sources passes over a folder that has it. */
public final class StoreMarker {
  public static final String FILE = "iceberg-udf-store.json";

  private StoreMarker() {}

  public static boolean isIn(Path folder) {
    return Files.exists(folder.resolve(FILE));
  }
}
