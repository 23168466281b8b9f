package dev.icebergudf.metadata;

import static dev.icebergudf.metadata.GoldenFiles.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataValidationTest {
  private final JsonNode json = tree(GoldenFiles.text("overloaded-scalar"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/function-uuid",
        "/format-version",
        "/definitions",
        "/definition-log",
        "/definitions/0/definition-id",
        "/definitions/0/parameters",
        "/definitions/0/parameters/1/name",
        "/definitions/0/parameters/1/type",
        "/definitions/0/return-type",
        "/definitions/0/function-type",
        "/definitions/0/versions",
        "/definitions/0/current-version-id",
        "/definitions/0/versions/1/version-id",
        "/definitions/0/versions/1/timestamp-ms",
        "/definitions/0/versions/1/representations",
        "/definitions/0/versions/1/representations/0/type",
        "/definitions/0/versions/1/representations/0/dialect",
        "/definitions/0/versions/1/representations/0/sql",
        "/definition-log/0/timestamp-ms",
        "/definition-log/0/definition-versions",
        "/definition-log/0/definition-versions/0/definition-id",
        "/definition-log/0/definition-versions/0/version-id"
      })
  void namesARequiredFieldThatIsMissingOrNull(String pointer) {
    JsonPointer at = JsonPointer.compile(pointer);
    ((ObjectNode) json.at(at.head())).remove(at.last().getMatchingProperty());
    assertThat(failure()).hasMessage(pathOf(pointer) + ": this required field is missing");
    set(pointer, "null");
    assertThat(failure()).hasMessageStartingWith(pathOf(pointer)).hasMessageEndingWith("null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /format-version                                     | 2              | expected 1
          /format-version                                     | "1"            | a 32-bit integer
          /function-uuid                                      | "1-2-3-4-5"    | a UUID
          /secure                                             | "true"         | true or false
          /location                                           | 5              | a string
          /properties/owner                                   | 5              | a string
          /definitions/0/definition-id                        | "int,int"      | "decimal(12,2),int"
          /definitions/1/definition-id                        | "double, int"  | "double,int"
          /definitions/0/current-version-id                   | 9              | one of the versions
          /definitions/0/current-version-id                   | 2.5            | a 32-bit integer
          /definitions/0/current-version-id                   | 4294967298     | a 32-bit integer
          /definitions/0/function-type                        | "udaf"         | one of [udf, udtf]
          /definitions/0/return-type                          | "varchar"      | is not a type
          /definitions/0/return-type                          | "list<int>"    | an object
          /definitions/0/parameters/1/name                    | "PRICE"        | must be unique
          /definitions/0/parameters/1/name                    | ""             | a name
          /definitions/1/specific-name                        | "Discount_Money" | must be unique
          /definitions/0/versions/1/version-id                | 1              | must be unique
          /definitions/0/versions/1/on-null-input             | "skip"         | [call, return-null]
          /definitions/0/versions/1/timestamp-ms              | "today"        | a 64-bit integer
          /definitions/0/versions/1/representations/1/dialect | "TRINO"        | must be unique
          """)
  void givesThePathAndTheValue(String pointer, String value, String problem) {
    set(pointer, value);
    assertThat(failure()).hasMessageStartingWith(pathOf(pointer) + ": ");
    assertThat(failure()).hasMessageContainingAll(pathOf(pointer), value, problem);
  }

  @Test
  void aTableFunctionReturnsAStruct() {
    set("/definitions/1/function-type", "\"udtf\"");
    assertThat(failure()).hasMessageContainingAll("$.definitions[1].return-type", "a struct");
  }

  @Test
  void twoSpellingsOfATypeAreOneSignature() {
    set("/definitions/1/definition-id", "\"decimal(12, 2),int\"");
    set("/definitions/1/parameters/0/type", "\"decimal(12, 2)\"");
    assertThat(failure())
        .hasMessageContainingAll("$.definitions[1].definition-id", "repeats $.definitions[0]");
  }

  @Test
  void twoSignaturesMayShareAnId() {
    String struct = "{\"type\": \"struct\", \"fields\": [%s]}";
    String field = "{\"name\": \"%s\", \"type\": \"int\"}";
    set("/definitions/0/parameters/0/type", struct.formatted(field.formatted("a:int,b")));
    set(
        "/definitions/1/parameters/0/type",
        struct.formatted(field.formatted("a") + "," + field.formatted("b")));
    set("/definitions/0/definition-id", "\"struct<a:int,b:int>,int\"");
    set("/definitions/1/definition-id", "\"struct<a:int,b:int>,int\"");
    assertThat(FunctionMetadataParser.fromJson(json.toString()).definitions()).hasSize(2);
  }

  @Test
  void doesNotQuoteAMisplacedBody() {
    set("/definitions/0/versions/0/representations/0", "\"the_secret\"");
    assertThat(failure()).hasMessageEndingWith("expected an object, but found a string");
  }

  private void set(String pointer, String value) {
    JsonPointer at = JsonPointer.compile(pointer);
    if (json.at(at.head()) instanceof ArrayNode array) {
      array.set(at.last().getMatchingIndex(), tree(value));
    } else {
      ((ObjectNode) json.at(at.head())).set(at.last().getMatchingProperty(), tree(value));
    }
  }

  private InvalidMetadataException failure() {
    return catchThrowableOfType(
        InvalidMetadataException.class, () -> FunctionMetadataParser.fromJson(json.toString()));
  }

  private static String pathOf(String pointer) {
    return "$" + pointer.replaceAll("/(\\d+)", "[$1]").replace('/', '.');
  }
}
