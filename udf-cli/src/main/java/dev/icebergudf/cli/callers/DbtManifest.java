package dev.icebergudf.cli.callers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.icebergudf.cli.script.ScriptFile;
import dev.icebergudf.sandbox.sql.Dialect;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The nodes of a {@code manifest.json} that {@code dbt compile} wrote. A manifest may have hundreds
 * of megabytes, so only one node is in memory at a time.
 */
public final class DbtManifest implements QuerySource {
  private static final long MAX_BYTES = 2L << 30;

  /** Python writes NaN for such a value in a node's {@code meta}. */
  private static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private final Path file;

  /** Refuses at once a file that is missing or too large. */
  public DbtManifest(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder; give the manifest.json that dbt compile wrote");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + ": a manifest may be at most " + (MAX_BYTES >> 30) + " GiB");
    }
    this.file = file;
  }

  @Override
  public String read(Sink sink) throws IOException {
    try (InputStream in = Files.newInputStream(file);
        JsonParser json = MAPPER.createParser(in)) {
      return QuerySource.count(new Reading(json, sink).read(), "dbt node");
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new IOException(file + line + ": cannot be read as JSON: " + e.getOriginalMessage(), e);
    } catch (CharConversionException e) {
      throw new IOException(file + ": the file is not UTF-8 text", e);
    }
  }

  /** One pass over the file. */
  private final class Reading {
    private final JsonParser json;
    private final Sink sink;
    private final DbtHooks hooks;
    private List<Dialect> dialects = Query.EITHER;
    private boolean isManifest;
    private int compiled;

    Reading(JsonParser json, Sink sink) {
      this.json = json;
      this.sink = sink;
      this.hooks = new DbtHooks(sink);
    }

    /** Returns how many nodes it read. */
    int read() throws IOException {
      boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
      while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
        String section = json.currentName();
        json.nextToken();
        switch (section) {
          case "metadata" -> readMetadata(MAPPER.readTree(json));
          case "nodes", "functions" -> forEachEntry(this::readNode);
          case "macros" -> forEachEntry(hooks::addMacro);
          default -> json.skipChildren();
        }
      }
      if (!isManifest) {
        throw new IOException(
            file + ": is not a dbt manifest; give the manifest.json that dbt compile wrote");
      }
      hooks.finish();
      return compiled;
    }

    private void readMetadata(JsonNode metadata) {
      isManifest = metadata.path("dbt_schema_version").asText().contains("/manifest/");
      dialects =
          switch (metadata.path("adapter_type").asText()) {
            case "trino" -> List.of(Dialect.TRINO);
            case "spark", "databricks" -> List.of(Dialect.SPARK);
            default -> Query.EITHER;
          };
    }

    private void forEachEntry(BiConsumer<String, JsonNode> reader) throws IOException {
      if (!json.isExpectedStartObjectToken() && !json.hasToken(JsonToken.VALUE_NULL)) {
        throw new IOException(
            file + ": is not a dbt manifest, whose " + json.currentName() + " are an object");
      }
      boolean isObject = json.isExpectedStartObjectToken();
      while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
        String id = json.currentName();
        json.nextToken();
        reader.accept(id, MAPPER.readTree(json));
      }
    }

    /** A model's own schema is not the session's, which only dbt's profile has. */
    private void readNode(String id, JsonNode node) {
      Caller caller = new Caller(Caller.Kind.DBT, id);
      hooks.addNode(caller, node.path("config"), dialects);
      // The field had its second name before dbt 1.3.
      JsonNode code =
          node.has("compiled_code") ? node.path("compiled_code") : node.path("compiled_sql");
      if (code.isTextual()) {
        Path name =
            Path.of(node.path("language").asText().equals("python") ? "model.py" : "model.sql");
        sink.accept(
            new Query(caller, new ScriptFile(name, code.asText()), dialects, NameScope.UNKNOWN));
        compiled++;
      } else if (!node.path("resource_type").asText().equals("seed")) {
        sink.unread(new Unread(caller, "it is not compiled; run dbt compile on the whole project"));
      }
    }
  }
}
