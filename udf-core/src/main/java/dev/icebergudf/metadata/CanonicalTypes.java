package dev.icebergudf.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.types.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Respells a function's types and definition IDs as the spec asks, and changes nothing else. */
final class CanonicalTypes {
  private CanonicalTypes() {}

  static JsonNode respell(FunctionMetadata metadata) {
    ObjectNode json = metadata.json().deepCopy();
    Map<String, String> ids = new HashMap<>();
    for (int i = 0; i < metadata.definitions().size(); i++) {
      String id = DefinitionIds.of(metadata.definitions().get(i).signature());
      ids.put(DefinitionIds.comparable(id), id);
      ObjectNode definition = (ObjectNode) json.path("definitions").path(i);
      definition.put("definition-id", id);
      definition.path("parameters").forEach(parameter -> respell(parameter, "type"));
      respell(definition, "return-type");
    }
    for (JsonNode entry : json.path("definition-log")) {
      for (JsonNode selection : entry.path("definition-versions")) {
        String id = DefinitionIds.comparable(selection.path("definition-id").asText());
        ((ObjectNode) selection).put("definition-id", ids.getOrDefault(id, id));
      }
    }
    return json;
  }

  private static void respell(JsonNode owner, String field) {
    JsonNode type = owner.path(field);
    if (type.isTextual()) {
      ((ObjectNode) owner).put(field, Type.parse(type.asText()).toString());
      return;
    }
    switch (type.path("type").asText()) {
      case "list" -> respell(type, "element");
      case "map" -> List.of("key", "value").forEach(part -> respell(type, part));
      default -> type.path("fields").forEach(each -> respell(each, "type"));
    }
  }
}
