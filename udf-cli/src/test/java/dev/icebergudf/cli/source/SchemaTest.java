package dev.icebergudf.cli.source;

import static dev.icebergudf.cli.Workspace.run;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.base.Splitter;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.icebergudf.cli.Workspace;
import dev.icebergudf.cli.source.reader.Sources;
import dev.icebergudf.cli.translate.Difference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the JSON Schema of sources to the reader, and the reader to it. */
class SchemaTest {
  private static final Path FILE = Path.of("..", "schema", "source.schema.json");

  /** A source with a mapping of every kind. Each case changes one place in it. */
  private static final String SAMPLE =
      """
      setup: [{include: _tables.yaml}]
      definitions:
        - parameters: [{name: x, type: int}]
          returns: int
          sql: {trino: {include: f.sql}, spark: x}
          tests: [{args: [1], expect: 1}]
        - parameters: [{name: x, type: long}]
          returns-table: [{name: id, type: int}]
          sql: SELECT 1
          tests: [{args: [1], expect: [[1]]}]
      """;

  private static final ObjectMapper YAML = new YAMLMapper();

  private static JsonNode json;
  private static Schema schema;
  private Workspace workspace;

  @BeforeAll
  static void load() throws IOException {
    json = new ObjectMapper().readTree(FILE.toFile());
    schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(json);
  }

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    workspace.write("n/f.sql", "x");
    workspace.write("n/_tables.yaml", "setup: [SELECT 1]");
  }

  /** The reader names the keys of a mapping when it meets one that is like none of them. */
  @ParameterizedTest
  @CsvSource({
    "'', ''",
    "/setup/0, /definitions/includedSetup",
    "/definitions/0, /definitions/definition",
    "/definitions/0/parameters/0, /definitions/parameter",
    "/definitions/0/sql/trino, /definitions/includedBody",
    "/definitions/0/tests/0, /definitions/test",
    "/definitions/1/returns-table/0, /definitions/column"
  })
  void hasTheKeysOfTheReaderAndDescribesEach(String inSource, String inSchema) throws IOException {
    JsonNode source = sampleWith(inSource, "zzzzzzzz: 1");
    String keys =
        validate(source).failed().replaceFirst("(?s).*the keys here are ([^\n]*).*", "$1");
    JsonNode properties = json.at(inSchema + "/properties");

    assertThat(properties.properties())
        .as("the keys at #%s/properties of %s", inSchema, FILE)
        .map(Map.Entry::getKey)
        .containsExactlyInAnyOrderElementsOf(Splitter.on(", ").split(keys));
    assertThat(properties).allMatch(key -> key.path("description").asText().endsWith("."));
    assertThat(schema.validate(source)).isNotEmpty();
  }

  @Test
  void hasTheNamesThatAcceptTakes() throws IOException {
    List<String> names =
        Stream.concat(Stream.of(Finding.values()), Stream.of(Difference.values()))
            .map(Object::toString)
            .toList();
    String lines = names.stream().map(name -> "        \"" + name + "\"").collect(joining(",\n"));

    assertThat(json.at("/definitions/acceptable/enum"))
        .map(JsonNode::asText)
        .withFailMessage(
            "In %s, paste these lines as the \"enum\" of \"acceptable\":%n%s", FILE, lines)
        .containsExactlyInAnyOrderElementsOf(names);
    validate(sampleWith("/definitions/0", "accept: " + names)).succeeded();
  }

  @Test
  void isAValidSchemaThatTheExamplesMeet() throws IOException {
    Schema meta =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));
    assertThat(meta.validate(json)).isEmpty();
    assertThat(Sources.files(Path.of("..", "examples")))
        .filteredOn(file -> file.toString().endsWith(".yaml"))
        .isNotEmpty()
        .allSatisfy(
            file ->
                assertThat(schema.validate(Files.readString(file), InputFormat.YAML)).isEmpty());
    assertThat(schema.validate("setup: [SELECT 1]", InputFormat.YAML)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          true  | ``                            | {doc: 12, owner: a, tags: [a, 2026], deprecated: true, secure: "yes", location: x}
          true  | ``                            | {deprecated: Use g., properties: {a: 1, b: false}, doc: null, tags: null}
          true  | ``                            | setup: [SELECT 1, {trino: SELECT 2}]
          true  | /definitions/0                | {sql: {include: f.sql}, deterministic: false, on-null-input: return-null}
          true  | /definitions/0                | {sql: 1, assume: {spark: x > 0}, tolerance: 0.1%, return-nullable: false}
          true  | /definitions/0                | {sql: {duckdb: x}, specific-name: one, tolerance: 1e-6, returns-table: null}
          true  | /definitions/0                | translated-from: spark 0123456789 abcdef0123
          true  | /definitions/0                | tests: [{args: [null], expect-error: true}, {args: [1], expect-error: {spark: no way}}]
          true  | /definitions/0/parameters/0   | {doc: A number., default: null}
          true  | /definitions/0/tests/0        | {name: One, user: some one, tolerance: 0.5, expect: null}
          false | ``                            | definitions: []
          false | ``                            | definitions: [{returns: int}]
          false | ``                            | definitions: [{sql: x}]
          false | ``                            | tags: a
          false | ``                            | tags: ["a,b"]
          false | ``                            | owner: " "
          false | ``                            | deprecated: [a]
          false | ``                            | secure: perhaps
          false | ``                            | properties: {a: [b]}
          false | /setup/0                      | include: f.sql
          false | /definitions/0                | returns-table: [{name: a, type: int}]
          false | /definitions/0                | sql: {}
          false | /definitions/0                | sql: [x]
          false | /definitions/0                | sql: ""
          false | /definitions/0                | sql: {include: _tables.yaml}
          false | /definitions/0                | sql: {include: /f.sql}
          false | /definitions/0                | sql: {include: f.sql, spark: x}
          false | /definitions/0                | accept: [anything]
          false | /definitions/0                | on-null-input: skip
          false | /definitions/0                | translated-from: spark
          false | /definitions/0                | tolerance: -1
          false | /definitions/0                | parameters: [{name: x}]
          false | /definitions/0                | tests: [{args: [1]}]
          false | /definitions/0                | tests: [{args: [1], expect-error: false}]
          false | /definitions/0/tests/0        | expect-error: true
          false | /definitions/0/tests/0        | user: é
          false | /definitions/1                | returns-table: []
          """)
  void takesAndRefusesWhatTheReaderDoes(boolean isValid, String place, String change)
      throws IOException {
    JsonNode source = sampleWith(place, change);
    Workspace.Result read = validate(source);

    assertThat(read.status() == 0).as("the reader: %s", read.err()).isEqualTo(isValid);
    assertThat(schema.validate(source).isEmpty())
        .as("the schema: %s", schema.validate(source))
        .isEqualTo(isValid);
  }

  private static JsonNode sampleWith(String place, String entries) throws IOException {
    JsonNode source = YAML.readTree(SAMPLE);
    ((ObjectNode) source.at(place)).setAll((ObjectNode) YAML.readTree(entries));
    return source;
  }

  private Workspace.Result validate(JsonNode source) throws IOException {
    return run("validate", workspace.write("n/f.yaml", YAML.writeValueAsString(source)));
  }
}
