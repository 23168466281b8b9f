package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.server.store.Contents;
import dev.icebergudf.server.store.Parallel;
import dev.icebergudf.server.store.StoreException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The functions that a store serves. One that is damaged has a name, and no metadata. */
public final class StoredFunctions {
  private final Contents contents;

  StoredFunctions(Contents contents) {
    this.contents = contents;
  }

  public List<FunctionIdentifier> names() throws IOException {
    return contents.functions();
  }

  public Optional<FunctionMetadata> current(FunctionIdentifier function) throws IOException {
    try {
      Optional<String> file = contents.currentFile(function);
      return file.isEmpty() ? Optional.empty() : Optional.of(contents.read(function, file.get()));
    } catch (StoreException e) {
      return Optional.empty();
    }
  }

  /** Reads them all, which is quicker than asking for each in turn. */
  public Map<FunctionIdentifier, FunctionMetadata> all() throws IOException {
    Map<FunctionIdentifier, FunctionMetadata> all = new LinkedHashMap<>();
    Parallel.map(names(), name -> current(name).map(metadata -> Map.entry(name, metadata))).stream()
        .flatMap(Optional::stream)
        .forEach(entry -> all.put(entry.getKey(), entry.getValue()));
    return all;
  }
}
