package dev.icebergudf.cli.publish;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.store.Change;
import dev.icebergudf.cli.store.FunctionStore;
import dev.icebergudf.cli.store.StoreException;
import dev.icebergudf.metadata.FunctionMetadata;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The functions that a store serves. One that is damaged has a name, and no metadata. */
public final class StoredFunctions {
  private final FunctionStore store;

  StoredFunctions(FunctionStore store) {
    this.store = store;
  }

  public List<FunctionIdentifier> names() throws IOException {
    return store.listings().allFunctions();
  }

  public Optional<FunctionMetadata> current(FunctionIdentifier function) throws IOException {
    try {
      Optional<Change> current = store.history(function).current();
      return current.isEmpty()
          ? Optional.empty()
          : Optional.of(store.read(function, current.get()));
    } catch (StoreException e) {
      return Optional.empty();
    }
  }

  /** Reads them all, which is quicker than asking for each in turn. */
  public Map<FunctionIdentifier, FunctionMetadata> all() throws IOException {
    Map<FunctionIdentifier, FunctionMetadata> all = new LinkedHashMap<>();
    for (FunctionIdentifier function : names()) {
      current(function).ifPresent(metadata -> all.put(function, metadata));
    }
    return all;
  }
}
