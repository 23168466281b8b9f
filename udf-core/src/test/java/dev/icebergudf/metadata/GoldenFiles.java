package dev.icebergudf.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The metadata files among the test resources. */
final class GoldenFiles {
  private GoldenFiles() {}

  static String text(String name) {
    try {
      return Resources.toString(Resources.getResource(GoldenFiles.class, name + ".json"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static FunctionMetadata metadata(String name) {
    return FunctionMetadataParser.fromJson(text(name));
  }

  static JsonNode tree(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
