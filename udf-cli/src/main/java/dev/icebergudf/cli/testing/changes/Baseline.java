package dev.icebergudf.cli.testing.changes;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.FunctionStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * What a store has published.
 *
 * @param functions in the order of their names, each as a source with no tests and no set-up
 * @param damaged the functions whose metadata cannot be read
 */
public record Baseline(
    Contents contents, List<SourceFile> functions, List<FunctionIdentifier> damaged) {
  /** Only reads the store, which must stay open for as long as this is used. */
  public static Baseline read(FunctionStore store) throws IOException {
    Contents contents = store.nonEmptyContents();
    Map<FunctionIdentifier, FunctionMetadata> current = contents.allCurrent();
    List<SourceFile> functions = new ArrayList<>();
    List<FunctionIdentifier> damaged = new ArrayList<>();
    for (FunctionIdentifier name :
        contents.functions().stream()
            .sorted(Comparator.comparing(FunctionIdentifier::toString))
            .toList()) {
      FunctionMetadata metadata = current.get(name);
      if (metadata == null) {
        damaged.add(name);
      } else {
        functions.add(new SourceFile(name, Path.of("store"), metadata, List.of(), List.of()));
      }
    }
    return new Baseline(contents, functions, damaged);
  }
}
