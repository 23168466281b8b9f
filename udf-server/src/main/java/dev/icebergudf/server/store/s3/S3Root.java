package dev.icebergudf.server.store.s3;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.Layout;
import dev.icebergudf.server.store.StoreJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.util.JsonUtil;

/** The root object of a store in S3, which names the current files of every function. */
record S3Root(ImmutableMap<FunctionIdentifier, Entry> functions) {
  static final S3Root EMPTY = new S3Root(ImmutableMap.of());

  private static final int FORMAT_VERSION = 3;

  /** Version 2 is version 3 with each history in one file, so a write need only renumber it. */
  private static final List<Integer> READABLE_VERSIONS = List.of(2, FORMAT_VERSION);

  /** The files of one function. One that is dropped has no metadata file. */
  record Entry(String historyFile, Optional<String> metadataFile) {}

  static S3Root read(S3Prefix store, byte[] bytes) {
    return StoreJson.read(
        store.uri(Layout.ROOT_FILE),
        bytes,
        json -> functions(StoreJson.checkVersion(json, store, READABLE_VERSIONS, "S3")));
  }

  S3Root with(Map<FunctionIdentifier, Entry> changed) {
    return new S3Root(
        ImmutableMap.<FunctionIdentifier, Entry>builder()
            .putAll(functions)
            .putAll(changed)
            .buildKeepingLast());
  }

  Optional<Entry> entry(FunctionIdentifier function) {
    return Optional.ofNullable(functions.get(function));
  }

  byte[] bytes() {
    ObjectNode json = StoreJson.versioned(FORMAT_VERSION);
    ArrayNode entries = json.putArray("functions");
    functions.forEach(
        (function, entry) -> {
          ObjectNode written = StoreJson.putName(entries.addObject(), function);
          written.put("history-file", entry.historyFile());
          entry.metadataFile().ifPresent(file -> written.put("metadata-file", file));
        });
    return StoreJson.bytes(json.toString());
  }

  private static S3Root functions(JsonNode json) {
    JsonNode entries = JsonUtil.get("functions", json);
    checkArgument(entries.isArray(), "functions is not a list");
    ImmutableMap.Builder<FunctionIdentifier, Entry> functions = ImmutableMap.builder();
    for (JsonNode entry : entries) {
      functions.put(
          StoreJson.name(entry),
          new Entry(
              StoreJson.fileName(entry, "history-file", Layout.HISTORY_FILE),
              entry.has("metadata-file")
                  ? Optional.of(StoreJson.fileName(entry, "metadata-file", Layout.METADATA_FILE))
                  : Optional.empty()));
    }
    return new S3Root(functions.buildOrThrow());
  }
}
