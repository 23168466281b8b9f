package dev.icebergudf.server.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Joiner;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.server.store.Change.Operation;
import dev.icebergudf.server.store.HistoryFile.Link;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.iceberg.util.JsonUtil;

/** The store's own JSON: its format version, and each function's history. */
public final class StoreJson {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private StoreJson() {}

  public static byte[] bytes(String line) {
    return (line + "\n").getBytes(UTF_8);
  }

  public static ObjectNode versioned(int formatVersion) {
    return MAPPER.createObjectNode().put("format-version", formatVersion);
  }

  public static byte[] marker(int formatVersion) {
    return bytes(versioned(formatVersion).toPrettyString());
  }

  /** Gives back the JSON of a store's root file, if it has a version of this kind of store. */
  public static JsonNode checkVersion(
      JsonNode json, Object store, List<Integer> known, String kind) {
    int version = JsonUtil.getInt("format-version", json);
    if (!known.contains(version)) {
      throw new StoreException(
          "The store %s has format version %s, and in %s this release reads only %s: upgrade iceberg-udf, or use its copy command to move a store between a folder and S3"
              .formatted(store, version, kind, Joiner.on(" and ").join(known)));
    }
    return json;
  }

  public static ObjectNode putName(ObjectNode json, FunctionIdentifier function) {
    function.namespace().forEach(json.putArray("namespace")::add);
    return json.put("name", function.name());
  }

  public static FunctionIdentifier name(JsonNode json) {
    return new FunctionIdentifier(
        Arrays.asList(JsonUtil.getStringArray(JsonUtil.get("namespace", json))),
        JsonUtil.getString("name", json));
  }

  /** Only a name of the store's own making is taken, so none leads out of a function's folder. */
  public static String fileName(JsonNode json, String field, Pattern form) {
    String file = JsonUtil.getString(field, json);
    checkArgument(form.matcher(file).matches(), "bad %s: %s", field, file);
    return file;
  }

  public static byte[] history(HistoryFile history) {
    ObjectNode json = putName(MAPPER.createObjectNode(), history.function());
    history
        .previous()
        .ifPresent(
            link ->
                json.putObject("previous")
                    .put("history-file", link.file())
                    .put("last-change", link.lastChange()));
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
    return bytes(json.toPrettyString());
  }

  /** Reads a file that must hold a whole history, as a folder's pointer does. */
  public static History readHistory(
      String file, byte[] bytes, Predicate<FunctionIdentifier> belongsHere) {
    return read(
        file,
        bytes,
        json -> {
          HistoryFile whole = historyFile(json, belongsHere);
          checkArgument(whole.previous().isEmpty(), "it holds only the end of a history");
          return new History(whole.function(), whole.changes());
        });
  }

  public static HistoryFile readHistoryFile(
      String file, byte[] bytes, Predicate<FunctionIdentifier> belongsHere) {
    return read(file, bytes, json -> historyFile(json, belongsHere));
  }

  private static HistoryFile historyFile(JsonNode json, Predicate<FunctionIdentifier> belongsHere) {
    FunctionIdentifier function = name(json);
    checkArgument(belongsHere.test(function), "it belongs to %s", function);
    Optional<Link> previous = Optional.ofNullable(json.get("previous")).map(StoreJson::link);
    int earlier = previous.map(Link::lastChange).orElse(0);
    List<Change> changes = new ArrayList<>();
    for (JsonNode entry : JsonUtil.get("history", json)) {
      changes.add(change(earlier + changes.size() + 1, entry));
    }
    checkArgument(!changes.isEmpty(), "history is empty");
    return new HistoryFile(function, previous, changes);
  }

  private static Link link(JsonNode json) {
    int lastChange = JsonUtil.getInt("last-change", json);
    checkArgument(lastChange >= 1, "bad last-change: %s", lastChange);
    return new Link(fileName(json, "history-file", Layout.HISTORY_FILE), lastChange);
  }

  private static Change change(int number, JsonNode json) {
    Operation operation =
        Operation.valueOf(JsonUtil.getString("operation", json).toUpperCase(Locale.ROOT));
    String file = fileName(json, "metadata-file", Layout.METADATA_FILE);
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

  /** Parses a file, which is damaged if the parser throws {@link IllegalArgumentException}. */
  public static <T> T read(String file, byte[] bytes, Function<JsonNode, T> parser) {
    try {
      return parser.apply(MAPPER.readTree(bytes));
    } catch (IOException e) {
      throw StoreException.damaged(file, "it is not valid JSON", e);
    } catch (IllegalArgumentException e) {
      throw StoreException.damaged(file, String.valueOf(e.getMessage()), e);
    }
  }
}
