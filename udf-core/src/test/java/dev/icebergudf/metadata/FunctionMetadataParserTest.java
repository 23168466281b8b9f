package dev.icebergudf.metadata;

import static dev.icebergudf.metadata.FunctionMetadataParser.fromJson;
import static dev.icebergudf.metadata.FunctionMetadataParser.toJson;
import static dev.icebergudf.metadata.FunctionMetadataParser.toPrettyJson;
import static dev.icebergudf.metadata.GoldenFiles.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.icebergudf.metadata.DefinitionLogEntry.Selection;
import dev.icebergudf.types.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionMetadataParserTest {
  private static final String SCALAR = GoldenFiles.text("overloaded-scalar");

  @ParameterizedTest
  @ValueSource(strings = {"overloaded-scalar", "table-function", "another-writer"})
  void writesBackWhatItRead(String name) {
    assertWrittenBackEqual(GoldenFiles.text(name));
  }

  @Test
  @EnabledIfSystemProperty(named = "metadata.examples", matches = ".+")
  void writesBackEachFileOfAFolder() throws IOException {
    try (Stream<Path> folder = Files.list(Path.of(System.getProperty("metadata.examples")))) {
      List<Path> files = folder.filter(file -> file.toString().endsWith(".json")).toList();
      assertThat(files).isNotEmpty();
      for (Path file : files) {
        assertWrittenBackEqual(Files.readString(file));
      }
    }
  }

  private static void assertWrittenBackEqual(String json) {
    assertThat(tree(toJson(fromJson(json)))).isEqualTo(tree(json));
    assertThat(tree(toPrettyJson(fromJson(json)))).isEqualTo(tree(json));
  }

  @Test
  void readsEveryField() {
    FunctionMetadata metadata = fromJson(SCALAR);
    assertThat(metadata.functionUuid()).hasToString("0b1c6e52-7f0a-4d83-9a57-3c2f81d4e9a6");
    assertThat(metadata.location()).contains("s3://lake/functions/discount");
    assertThat(metadata.properties()).isEqualTo(Map.of("owner", "pricing"));
    assertThat(metadata.doc()).contains("Prices after a discount");
    assertThat(metadata.secure()).isFalse();
    assertThat(metadata.definitionLog().get(0).timestampMillis()).isEqualTo(1780000000000L);
    assertThat(metadata.definitionLog().get(0).definitionVersions())
        .containsExactly(new Selection("decimal(12,2),int", 1));

    Definition definition = metadata.definitions().get(0);
    assertThat(definition.definitionId()).isEqualTo("decimal(12,2),int");
    assertThat(definition.specificName()).contains("discount_money");
    assertThat(definition.parameters()).hasToString("[price decimal(12,2), percent int]");
    assertThat(definition.parameters().get(0).doc()).contains("List price");
    assertThat(definition.returnType()).hasToString("decimal(12,2)");
    assertThat(definition.returnNullable()).isFalse();
    assertThat(definition.functionType()).isEqualTo(FunctionType.UDF);
    assertThat(definition.doc()).contains("Takes a percentage off an amount of money");

    DefinitionVersion version = definition.currentVersion();
    assertThat(version.versionId()).isEqualTo(2);
    assertThat(version.deterministic()).isTrue();
    assertThat(version.onNullInput()).isEqualTo(OnNullInput.RETURN_NULL);
    assertThat(version.timestampMillis()).isEqualTo(1780000002000L);
    assertThat(version.sqlFor("SPARK").orElseThrow().sql())
        .isEqualTo("price * (100 - percent) / 100");
    assertThat(version.sqlFor("flink")).isEmpty();
  }

  @Test
  void takesTheSpecsDefaultsForAbsentAndNullFields() {
    FunctionMetadata metadata = GoldenFiles.metadata("another-writer");
    Definition definition = metadata.definitions().get(0);
    assertThat(metadata.secure()).isFalse();
    assertThat(metadata.doc()).isEmpty();
    assertThat(metadata.properties()).isEmpty();
    assertThat(definition.returnNullable()).isTrue();
    assertThat(definition.signature()).hasToString("[decimal(9,2), list<int>]");
    assertThat(definition.currentVersion().deterministic()).isFalse();
    assertThat(definition.currentVersion().onNullInput()).isEqualTo(OnNullInput.CALL);
    assertThat(definition.currentVersion().representations())
        .extracting(Representation::type)
        .containsExactly("wasm", "sql");
  }

  @Test
  void keepsEveryDigitOfUnknownNumbers() {
    assertThat(toJson(GoldenFiles.metadata("another-writer")))
        .contains("[1.10,123456789012345678901234567890,");
  }

  @Test
  void keepsHalfOfASurrogatePair() {
    FunctionMetadata metadata = fromJson(SCALAR.replace("after a discount", "\\ud83e and more"));
    assertThat(fromJson(toJson(metadata))).isEqualTo(metadata);
  }

  @Test
  void readsAFileAsWindowsSavesIt() {
    String saved = "\uFEFF" + SCALAR.replace("\n", "\r\n");
    assertThat(fromJson(saved)).isEqualTo(fromJson(SCALAR));
    assertThat(fromJson(saved.getBytes(UTF_8))).isEqualTo(fromJson(SCALAR));
  }

  @Test
  void readsMetadataInsideAResponse() {
    byte[] response = ("{\"other\": 1, \"metadata\": " + SCALAR + "}").getBytes(UTF_8);
    assertThat(fromJson(response, "metadata")).isEqualTo(fromJson(SCALAR));
  }

  @Test
  void readsTypesUpToTheLimitOfNesting() {
    assertThat(fromJson(returningStructs(Type.MAX_DEPTH)).definitions().get(1).returnType())
        .hasToString("struct<f:".repeat(100) + "int" + ">".repeat(100));
    assertRefused(returningStructs(Type.MAX_DEPTH + 1), "limit of 100 levels");
    assertRefused(returningStructs(50_000), "past a limit");
  }

  private static String returningStructs(int depth) {
    String type =
        "{\"type\":\"struct\",\"fields\":[{\"name\":\"f\",\"type\":".repeat(depth)
            + "\"int\""
            + "}]}".repeat(depth);
    return SCALAR.replace("\"return-type\": \"double\"", "\"return-type\": " + type);
  }

  @Test
  void readsDocumentsUpToTheLimitOfSize() {
    int room = FunctionMetadataParser.MAX_BYTES - SCALAR.length() + "pricing".length();
    assertThat(fromJson(SCALAR.replace("pricing", "x".repeat(room))).properties().get("owner"))
        .hasSize(room);
    assertRefused(SCALAR.replace("pricing", "x".repeat(room + 1)), "limit of 16 MiB");
    assertRefused("[" + "0,".repeat(3_000_000) + "0]", "past a limit");
  }

  @Test
  void refusesWhatIsNotOneJsonObject() {
    assertRefused("", "$: expected an object, but found nothing");
    assertRefused("[]", "$: expected an object, but found an array");
    assertRefused(SCALAR + "{}", "trailing text");
    assertRefused(SCALAR + "oops", "trailing text");
    assertRefused("{\"a\": [1,\n", "$.a[1]: not valid JSON at line 2");
    assertRefused("{\"a\": 1e99999999999}", "$.a: not valid JSON");
    assertRefused(
        SCALAR.replace("\"secure\": false", "\"secure\": false, \"secure\": true"),
        "Duplicate field 'secure'");
  }

  private static void assertRefused(String json, String message) {
    assertThatExceptionOfType(InvalidMetadataException.class)
        .isThrownBy(() -> fromJson(json))
        .withMessageContaining(message);
  }
}
