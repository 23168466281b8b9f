package dev.icebergudf.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and writes metadata files. Reading throws {@link InvalidMetadataException} and nothing
 * else. Writing gives back all that was read, fields that the spec does not name included.
 */
public final class FunctionMetadataParser {
  /** The size of the largest document that is read. */
  public static final int MAX_BYTES = 16 * 1024 * 1024;

  /** The most JSON tokens in a document. It bounds the memory that tiny values would take. */
  public static final int MAX_TOKENS = 3_000_000;

  /** Leaves room for the deepest type, whose structs take three levels of JSON each. */
  private static final int MAX_JSON_DEPTH = 400;

  /** The part of a JSON path that leads into a body, which may be secure. */
  private static final Pattern REPRESENTATION =
      Pattern.compile("\\.representations(\\[\\d+](\\.(sql|type|dialect)$)?)?");

  private static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_JSON_DEPTH)
                          .maxTokenCount(MAX_TOKENS)
                          .build())
                  .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                  .build())
          // Numbers in unknown fields keep every digit.
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final ObjectWriter PRETTY =
      MAPPER.writer(
          new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                      .withArrayEmptySeparator("")
                      .withObjectEmptySeparator(""))
              .withObjectIndenter(new DefaultIndenter("  ", "\n"))
              .withArrayIndenter(new DefaultIndenter("  ", "\n")));

  private FunctionMetadataParser() {}

  /** Reads a metadata file. */
  public static FunctionMetadata fromJson(byte[] json) {
    return new FunctionMetadata(read(json));
  }

  /** Reads the text of a metadata file. */
  public static FunctionMetadata fromJson(String json) {
    return fromJson(json.getBytes(UTF_8));
  }

  /**
   * Reads the metadata in one field of a larger document, such as a REST response. A type that this
   * library does not know affects only its own definition: see {@link Definition#unknownTypes}.
   */
  public static FunctionMetadata fromJson(byte[] document, String field) {
    return new FunctionMetadata(read(document).required(field).admittingUnknownTypes());
  }

  /** Writes metadata on one line. This is the form that {@link #MAX_BYTES} is sure to admit. */
  public static String toJson(FunctionMetadata metadata) {
    return new String(write(MAPPER.writer(), metadata.json()), UTF_8);
  }

  /** Writes metadata for people to read. */
  public static String toPrettyJson(FunctionMetadata metadata) {
    return new String(write(PRETTY, metadata.json()), UTF_8);
  }

  /** Writes and reads a tree, so that it passes every check and limit that a file does. */
  static FunctionMetadata reread(JsonNode json) {
    return fromJson(write(MAPPER.writer(), json));
  }

  private static byte[] write(ObjectWriter writer, JsonNode json) {
    try {
      return writer.writeValueAsBytes(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonCursor read(byte[] json) {
    if (json.length > MAX_BYTES) {
      throw new InvalidMetadataException(
          "$", "the document is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
    }
    try (JsonParser parser = MAPPER.createParser(json)) {
      return JsonCursor.root(readWhole(parser));
    } catch (IOException e) {
      throw new InvalidMetadataException("$", "not valid JSON: " + e.getMessage());
    }
  }

  private static JsonNode readWhole(JsonParser parser) throws IOException {
    JsonNode tree;
    try {
      tree = MAPPER.readTree(parser);
    } catch (StreamConstraintsException e) {
      throw new InvalidMetadataException("$", "past a limit: " + withoutJavaNames(e));
    } catch (JsonProcessingException e) {
      throw notJson(parser, withoutJavaNames(e));
    } catch (NumberFormatException e) {
      throw notJson(parser, "a number is out of range");
    }
    if (hasMore(parser)) {
      throw notJson(parser, "trailing text follows the document");
    }
    return tree == null ? MissingNode.getInstance() : tree;
  }

  private static boolean hasMore(JsonParser parser) throws IOException {
    try {
      return parser.nextToken() != null;
    } catch (JsonProcessingException e) {
      return true;
    }
  }

  private static InvalidMetadataException notJson(JsonParser parser, String problem) {
    JsonLocation at = parser.currentLocation();
    String path = JsonCursor.pathOf(parser.getParsingContext());
    String place =
        "not valid JSON at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
    // After a stray quote in a body, Jackson takes the SQL for tokens and names, and quotes them.
    Matcher representation = REPRESENTATION.matcher(path);
    return representation.find()
        ? new InvalidMetadataException(
            path.substring(0, representation.end()),
            place + ": check the quotes, escapes and commas there")
        : new InvalidMetadataException(path, place + ": " + problem);
  }

  /** Jackson's messages end with advice on its own settings, which users cannot act on. */
  private static String withoutJavaNames(JsonProcessingException e) {
    return e.getOriginalMessage()
        .replaceFirst(", from `[^`]*`", "")
        .replaceFirst(": enable `.*| \\(not recognized as one since .*", "")
        .replaceFirst(" \\((start marker|for \\w+ starting|for root starting) at .*", "");
  }
}
