package dev.icebergudf.rest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.catalog.FunctionCatalogException;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.catalog.InvalidFunctionException;
import dev.icebergudf.catalog.LoadedFunction;
import dev.icebergudf.metadata.FunctionMetadataParser;
import dev.icebergudf.metadata.InvalidMetadataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.view.ViewVersion;
import org.apache.iceberg.view.ViewVersionParser;

/** Reads successful answers. Messages never quote a body, which may hold a secret or secure SQL. */
final class Responses {
  private static final String METADATA = "metadata";

  private static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxTokenCount(FunctionMetadataParser.MAX_TOKENS)
                          .build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Responses() {}

  static ObjectNode object(String url, byte[] body) {
    try {
      if (MAPPER.readTree(body) instanceof ObjectNode object) {
        return object;
      }
    } catch (StreamConstraintsException e) {
      throw malformed(url, "it is nested too deeply, or has too many values");
    } catch (IOException e) {
      throw malformed(url, "it is not valid JSON");
    }
    throw malformed(url, "it is not a JSON object");
  }

  /** A page of a listing whose entries, under {@code field}, are flat arrays of levels. */
  static Pages.Page page(String url, byte[] body, String field) {
    return page(url, object(url, body), field);
  }

  /** A page of a listing of views, whose entries are objects. Each gives its name alone. */
  static Pages.Page viewsPage(String url, byte[] body) {
    ObjectNode json = object(url, body);
    if (json.get("identifiers") instanceof ArrayNode entries) {
      for (int i = 0; i < entries.size(); i++) {
        if (!entries.get(i).path("name").isTextual()) {
          throw malformed(url, "each identifier must have a name");
        }
        entries.set(i, entries.arrayNode().add(entries.get(i).get("name")));
      }
    }
    return page(url, json, "identifiers");
  }

  private static Pages.Page page(String url, ObjectNode json, String field) {
    JsonNode entries = json.path(field);
    if (json.hasNonNull("error")) {
      throw malformed(url, "it is an error with the status 200");
    }
    if (json.hasNonNull(field) && !entries.isArray()) {
      throw notLevels(url, field);
    }
    List<List<String>> levels = new ArrayList<>(entries.size());
    for (JsonNode entry : entries) {
      levels.add(levels(entry).orElseThrow(() -> notLevels(url, field)));
    }
    JsonNode token = json.path("next-page-token");
    if (json.hasNonNull("next-page-token") && !token.isTextual()) {
      throw malformed(url, "next-page-token must be a string");
    }
    // An empty token would ask for the first page again.
    return new Pages.Page(levels, Optional.ofNullable(token.textValue()).filter(t -> !t.isEmpty()));
  }

  static LoadedFunction function(String url, byte[] body, FunctionIdentifier identifier) {
    Optional<String> location = metadataLocation(url, body);
    try {
      return new LoadedFunction(
          identifier, FunctionMetadataParser.fromJson(body, METADATA), location);
    } catch (InvalidMetadataException e) {
      throw new InvalidFunctionException(identifier, String.valueOf(e.getMessage()), e);
    }
  }

  /** The current version of a view. Its schemas and earlier versions are not read. */
  static ViewVersion view(String url, byte[] body) {
    JsonNode metadata = object(url, body).path(METADATA);
    for (JsonNode version : metadata.path("versions")) {
      if (version.path("version-id").equals(metadata.get("current-version-id"))) {
        try {
          return ViewVersionParser.fromJson(version);
        } catch (IllegalArgumentException | NullPointerException e) {
          // Iceberg's parser throws the second for a null where the spec wants a value.
          throw malformed(url, "the view's current version is not valid");
        }
      }
    }
    throw malformed(url, "the view has no current version");
  }

  static FunctionCatalogException malformed(String url, String reason) {
    return new FunctionCatalogException(
        "The answer from " + url + " breaks the Iceberg REST protocol: " + reason);
  }

  /** Skims the answer, which also tells a broken function from, say, a proxy's login page. */
  private static Optional<String> metadataLocation(String url, byte[] body) {
    Optional<String> location = Optional.empty();
    boolean hasMetadata = false;
    try (JsonParser parser = MAPPER.createParser(body)) {
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
        String field = parser.currentName();
        hasMetadata |= field.equals(METADATA);
        JsonToken value = parser.nextToken();
        if (field.equals("metadata-location") && value == JsonToken.VALUE_STRING) {
          location = Optional.of(parser.getText());
        }
        parser.skipChildren();
      }
    } catch (IOException e) {
      // With metadata in it, the metadata parser meets the same fault and says where it is.
      if (!hasMetadata) {
        throw malformed(url, "it is not valid JSON");
      }
    }
    if (!hasMetadata) {
      throw malformed(url, "it has no metadata field");
    }
    return location;
  }

  /** A stream for each entry would cost more than all the rest of a long listing. */
  private static Optional<List<String>> levels(JsonNode entry) {
    if (!entry.isArray() || entry.isEmpty()) {
      return Optional.empty();
    }
    String[] levels = new String[entry.size()];
    for (int i = 0; i < levels.length; i++) {
      if (!entry.get(i).isTextual()) {
        return Optional.empty();
      }
      levels[i] = entry.get(i).textValue();
    }
    return Optional.of(List.of(levels));
  }

  private static FunctionCatalogException notLevels(String url, String field) {
    return malformed(url, field + " must be a list of arrays of strings");
  }
}
