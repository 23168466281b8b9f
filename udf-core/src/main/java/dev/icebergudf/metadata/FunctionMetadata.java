package dev.icebergudf.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * All that one metadata file says of a function. An instance is immutable and valid. Two are equal
 * when their JSON is, whatever the order of its fields.
 */
public final class FunctionMetadata extends JsonBacked {
  private static final int FORMAT_VERSION = 1;
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final UUID functionUuid;
  private final List<Definition> definitions;
  private final List<DefinitionLogEntry> definitionLog;
  private final Optional<String> location;
  private final Map<String, String> properties;
  private final boolean secure;
  private final Optional<String> doc;

  FunctionMetadata(JsonCursor json) {
    super(json);
    // The version comes first: in a later format, any other complaint would mislead.
    JsonCursor version = json.required("format-version");
    version.expect(version.asInt() == FORMAT_VERSION, Integer.toString(FORMAT_VERSION));
    JsonCursor uuid = json.required("function-uuid");
    uuid.expect(UUID_TEXT.matcher(uuid.asString()).matches(), "a UUID");
    this.functionUuid = UUID.fromString(uuid.asString());
    this.definitions = readDefinitions(json.required("definitions"));
    this.definitionLog = json.required("definition-log").asList(DefinitionLogEntry::new);
    this.location = json.optional("location").map(JsonCursor::asString);
    this.properties = json.optional("properties").map(JsonCursor::asStringMap).orElse(Map.of());
    this.secure = json.optional("secure").map(JsonCursor::asBoolean).orElse(false);
    this.doc = json.optional("doc").map(JsonCursor::asString);
  }

  private static List<Definition> readDefinitions(JsonCursor json) {
    UniqueValues signatures = new UniqueValues();
    UniqueValues specificNames = new UniqueValues();
    return json.asList(
        item -> {
          Definition definition = new Definition(item);
          // Unlike an ID, the JSON of the types escapes the names of fields.
          String signature =
              definition.hasKnownSignature()
                  ? definition.signature().stream().map(TypeJson::write).toList().toString()
                  : definition.definitionId();
          signatures.add(signature, item.required("definition-id"));
          item.optional("specific-name").ifPresent(specificNames::addName);
          return definition;
        });
  }

  /** Starts a new function, with a random UUID. */
  public static FunctionMetadataBuilder builder() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("function-uuid", UUID.randomUUID().toString()).put("format-version", FORMAT_VERSION);
    json.putArray("definitions");
    json.putArray("definition-log");
    return new FunctionMetadata(JsonCursor.root(json)).toBuilder();
  }

  /**
   * Starts a change to this function.
   *
   * @throws InvalidMetadataException if it has a type that this library does not know
   */
  public FunctionMetadataBuilder toBuilder() {
    checkTypesKnown();
    return new FunctionMetadataBuilder(this);
  }

  /**
   * This function with its types and definition IDs spelled as the spec asks a writer to, such as
   * {@code decimal(9,2)} for {@code decimal(9, 2)}.
   *
   * @throws InvalidMetadataException if it has a type that this library does not know
   */
  public FunctionMetadata withCanonicalTypes() {
    checkTypesKnown();
    JsonNode canonical = CanonicalTypes.respell(this);
    return canonical.equals(json()) ? this : FunctionMetadataParser.reread(canonical);
  }

  private void checkTypesKnown() {
    if (definitions.stream().anyMatch(each -> !each.unknownTypes().isEmpty())) {
      FunctionMetadataParser.reread(json()); // Throws, with the place of the type.
    }
  }

  public UUID functionUuid() {
    return functionUuid;
  }

  public List<Definition> definitions() {
    return definitions;
  }

  /** The definition whose parameters have exactly these types. */
  public Optional<Definition> definition(List<Type> signature) {
    return definitions.stream()
        .filter(each -> each.hasKnownSignature() && each.signature().equals(signature))
        .findFirst();
  }

  /** The history of the definitions' current versions, oldest first. */
  public List<DefinitionLogEntry> definitionLog() {
    return definitionLog;
  }

  public Optional<String> location() {
    return location;
  }

  public Map<String, String> properties() {
    return properties;
  }

  /** Whether engines must keep the bodies from callers. */
  public boolean secure() {
    return secure;
  }

  public Optional<String> doc() {
    return doc;
  }

  @Override
  public String toString() {
    return "function " + functionUuid + " " + definitions;
  }
}
