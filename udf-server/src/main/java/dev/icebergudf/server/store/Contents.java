package dev.icebergudf.server.store;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.metadata.FunctionMetadata;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a store holds, for any number of threads. In S3 it is one state of the whole store. In a
 * folder, each read sees the latest state of its function.
 *
 * <p>A damaged file is a {@link StoreException}, and fails only what needs that file.
 */
public interface Contents {
  /** Whether there is no function at all, not even one that is dropped or damaged. */
  boolean isEmpty() throws IOException;

  Listing listing(List<String> namespace) throws IOException;

  History history(FunctionIdentifier function) throws IOException;

  /** The history of every function, dropped or not. */
  List<History> histories() throws IOException;

  /** The name of the metadata file that is served, unless the function is dropped or unknown. */
  Optional<String> currentFile(FunctionIdentifier function) throws IOException;

  /** A metadata file as it is stored, unless it is missing. */
  Optional<byte[]> bytes(FunctionIdentifier function, String metadataFile) throws IOException;

  /** The URI of a metadata file. */
  String location(FunctionIdentifier function, String metadataFile);

  /** A function's folder, as messages name it. */
  String folder(FunctionIdentifier function);

  /** A file that a history or the root names, so that the store is damaged without it. */
  default byte[] requiredBytes(FunctionIdentifier function, String file) throws IOException {
    return bytes(function, file)
        .orElseThrow(
            () -> new StoreException(folder(function) + " is damaged: " + file + " is missing"));
  }

  default FunctionMetadata read(FunctionIdentifier function, String metadataFile)
      throws IOException {
    try {
      return FunctionMetadataParser.fromJson(requiredBytes(function, metadataFile));
    } catch (InvalidMetadataException e) {
      String file = folder(function) + "/" + metadataFile;
      throw StoreException.damaged(file, String.valueOf(e.getMessage()), e);
    }
  }

  /** The metadata that is served, unless the function is unknown, dropped or damaged. */
  default Optional<FunctionMetadata> current(FunctionIdentifier function) throws IOException {
    try {
      Optional<String> file = currentFile(function);
      return file.isEmpty() ? Optional.empty() : Optional.of(read(function, file.get()));
    } catch (StoreException damaged) {
      return Optional.empty();
    }
  }

  /** The metadata of every function that is neither dropped nor damaged. */
  default Map<FunctionIdentifier, FunctionMetadata> allCurrent() throws IOException {
    Map<FunctionIdentifier, FunctionMetadata> all = new ConcurrentHashMap<>();
    Parallel.forEach(functions(), name -> current(name).ifPresent(found -> all.put(name, found)));
    return all;
  }

  /** Every function that is not dropped. */
  default List<FunctionIdentifier> functions() throws IOException {
    List<FunctionIdentifier> functions = new ArrayList<>();
    Queue<List<String>> namespaces = new ArrayDeque<>(listing(List.of()).namespaces().values());
    while (!namespaces.isEmpty()) {
      Listing listing = listing(namespaces.remove());
      functions.addAll(listing.functions().values());
      namespaces.addAll(listing.namespaces().values());
    }
    return functions;
  }
}
