package dev.icebergudf.cli.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.store.Change.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.apache.iceberg.util.JsonUtil;

/** The store's own two files: the marker at its root, and each function's pointer. */
final class StoreJson {
  static final int FORMAT_VERSION = 1;

  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private StoreJson() {}

  static String marker() {
    return MAPPER.createObjectNode().put("format-version", FORMAT_VERSION).toPrettyString();
  }

  static int readFormatVersion(Path marker) throws IOException {
    return read(marker, json -> JsonUtil.getInt("format-version", json));
  }

  static String pointer(History history) {
    ObjectNode json = MAPPER.createObjectNode();
    history.function().namespace().forEach(json.putArray("namespace")::add);
    json.put("name", history.function().name());
    ArrayNode changes = json.putArray("history");
    for (Change change : history.changes()) {
      ObjectNode entry =
          changes
              .addObject()
              .put("timestamp-ms", change.time().toEpochMilli())
              .put("operation", change.operation().toString())
              .put("metadata-file", change.metadataFile());
      String key = change.operation() == Operation.IMPORT ? "log-index" : "restores";
      change.reference().ifPresent(reference -> entry.put(key, reference));
      change.attribution().author().ifPresent(author -> entry.put("author", author));
      change.attribution().message().ifPresent(message -> entry.put("message", message));
    }
    return json.toPrettyString();
  }

  /** A folder has no pointer until its first change is committed. */
  static Optional<History> readPointer(Layout layout, Path functionFolder) throws IOException {
    try {
      return read(
          Layout.pointer(functionFolder),
          json -> {
            History history = history(json);
            checkArgument(
                layout.folder(history.function()).equals(functionFolder),
                "it belongs to %s",
                history.function());
            return Optional.of(history);
          });
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private static History history(JsonNode json) {
    FunctionIdentifier function =
        new FunctionIdentifier(
            Arrays.asList(JsonUtil.getStringArray(JsonUtil.get("namespace", json))),
            JsonUtil.getString("name", json));
    List<Change> changes = new ArrayList<>();
    for (JsonNode entry : JsonUtil.get("history", json)) {
      changes.add(change(changes.size() + 1, entry));
    }
    checkArgument(!changes.isEmpty(), "history is empty");
    return new History(function, changes);
  }

  private static Change change(int number, JsonNode json) {
    Operation operation =
        Operation.valueOf(JsonUtil.getString("operation", json).toUpperCase(Locale.ROOT));
    String file = JsonUtil.getString("metadata-file", json);
    checkArgument(Layout.METADATA_FILE.matcher(file).matches(), "bad metadata-file: %s", file);
    OptionalInt reference =
        switch (operation) {
          case IMPORT -> OptionalInt.of(JsonUtil.getInt("log-index", json));
          case ROLLBACK -> {
            int restores = JsonUtil.getInt("restores", json);
            checkArgument(restores >= 1 && restores < number, "bad restores: %s", restores);
            yield OptionalInt.of(restores);
          }
          case PUBLISH, DROP -> OptionalInt.empty();
        };
    Instant time = Instant.ofEpochMilli(JsonUtil.getLong("timestamp-ms", json));
    Attribution attribution =
        new Attribution(
            Optional.ofNullable(JsonUtil.getStringOrNull("author", json)),
            Optional.ofNullable(JsonUtil.getStringOrNull("message", json)));
    return new Change(number, time, operation, file, reference, attribution);
  }

  private static <T> T read(Path file, Function<JsonNode, T> parser) throws IOException {
    try {
      return parser.apply(MAPPER.readTree(Files.readAllBytes(file)));
    } catch (JsonProcessingException e) {
      throw StoreException.damaged(file, "it is not valid JSON", e);
    } catch (IllegalArgumentException e) {
      throw StoreException.damaged(file, String.valueOf(e.getMessage()), e);
    }
  }
}
