package dev.icebergudf.metadata;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a new definition. Start with {@link Definition#scalar} or {@link Definition#table}. */
public final class DefinitionBuilder {
  private final ObjectNode json = JsonNodeFactory.instance.objectNode().put("definition-id", "");
  private final ArrayNode parameters = json.putArray("parameters");
  private final List<Type> signature = new ArrayList<>();

  DefinitionBuilder(FunctionType functionType, Type returnType) {
    json.set("return-type", TypeJson.write(returnType));
    json.put("function-type", functionType.toString());
  }

  public DefinitionBuilder addParameter(String name, Type type) {
    return addParameter(name, type, null);
  }

  public DefinitionBuilder addParameter(String name, Type type, @Nullable String doc) {
    ObjectNode parameter = parameters.addObject().put("name", name);
    parameter.set("type", TypeJson.write(type));
    JsonBacked.setOrRemove(parameter, "doc", doc);
    signature.add(type);
    return this;
  }

  public DefinitionBuilder specificName(@Nullable String specificName) {
    JsonBacked.setOrRemove(json, "specific-name", specificName);
    return this;
  }

  public DefinitionBuilder returnNullable(boolean returnNullable) {
    json.put("return-nullable", returnNullable);
    return this;
  }

  public DefinitionBuilder doc(@Nullable String doc) {
    JsonBacked.setOrRemove(json, "doc", doc);
    return this;
  }

  /**
   * Returns the definition, with one version.
   *
   * @throws InvalidMetadataException if a name is blank, or two parameters share one
   */
  public Definition build(DefinitionVersion version) {
    ObjectNode definition = json.deepCopy().put("definition-id", DefinitionIds.of(signature));
    definition.putArray("versions").add(version.json());
    definition.put("current-version-id", version.versionId());
    return new Definition(JsonCursor.root(definition));
  }
}
