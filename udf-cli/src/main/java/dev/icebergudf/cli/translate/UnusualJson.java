package dev.icebergudf.cli.translate;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import java.util.regex.Pattern;

/** Tells the texts on which {@link Difference#JSON_TEXT} can show. */
final class UnusualJson {
  private static final ObjectMapper STRICT =
      new ObjectMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final Pattern START = Pattern.compile("\\s*[\\[{\"'\\d-]");

  private UnusualJson() {}

  static boolean matches(String text) {
    try {
      return hasFraction(STRICT.readTree(text));
    } catch (JsonProcessingException malformed) {
      return START.matcher(text).lookingAt();
    }
  }

  private static boolean hasFraction(JsonNode value) {
    return value.isFloatingPointNumber()
        || Streams.stream(value).anyMatch(UnusualJson::hasFraction);
  }
}
