package dev.icebergudf.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.text.LetterCase;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes changed copies of a definition, keeping the fields that this library does not know. */
final class DefinitionEdits {
  private DefinitionEdits() {}

  static Definition withVersions(
      Definition definition, List<DefinitionVersion> versions, int currentVersionId) {
    ObjectNode json = definition.shallowCopy().put("current-version-id", currentVersionId);
    json.putArray("versions").addAll(versions.stream().map(JsonBacked::json).toList());
    return new Definition(JsonCursor.root(json));
  }

  static Definition withCurrentVersion(Definition definition, int versionId) {
    return withVersions(definition, definition.versions(), versionId);
  }

  /** Keeps the current version and the newest others, {@code limit} in all. */
  static Definition withBoundedHistory(Definition definition, int limit) {
    int current = definition.currentVersion().versionId();
    Set<Integer> newest =
        definition.versions().stream()
            .map(DefinitionVersion::versionId)
            .filter(id -> id != current)
            .sorted(Comparator.reverseOrder())
            .limit(limit - 1L)
            .collect(Collectors.toSet());
    List<DefinitionVersion> kept =
        definition.versions().stream()
            .filter(each -> each.versionId() == current || newest.contains(each.versionId()))
            .toList();
    return withVersions(definition, kept, current);
  }

  /** Whether bodies written for one definition suit the other, which has the same signature. */
  static boolean canShareVersions(Definition one, Definition other) {
    return one.functionType() == other.functionType()
        && one.returnType().equals(other.returnType())
        && parameterNames(one).equals(parameterNames(other));
  }

  private static List<String> parameterNames(Definition definition) {
    return definition.parameters().stream()
        .map(parameter -> LetterCase.fold(parameter.name()))
        .toList();
  }

  /** Takes from {@code wanted} all but its versions. Fields that both agree on stay as written. */
  static Definition redeclared(Definition existing, Definition wanted) {
    ObjectNode json = existing.shallowCopy();
    json.setAll(
        wanted.unknownFields(
            "definition-id",
            "specific-name",
            "parameters",
            "return-type",
            "return-nullable",
            "function-type",
            "versions",
            "current-version-id",
            "doc"));
    JsonBacked.setOrRemove(json, "specific-name", wanted.specificName().orElse(null));
    JsonBacked.setOrRemove(json, "doc", wanted.doc().orElse(null));
    json.put("function-type", wanted.functionType().toString());
    if (!existing.returnType().equals(wanted.returnType())) {
      json.set("return-type", wanted.json().get("return-type"));
    }
    if (existing.returnNullable() != wanted.returnNullable()) {
      json.put("return-nullable", wanted.returnNullable());
    }
    ArrayNode parameters = json.putArray("parameters");
    for (int i = 0; i < wanted.parameters().size(); i++) {
      parameters.add(redeclared(existing.parameters().get(i), wanted.parameters().get(i)));
    }
    return new Definition(JsonCursor.root(json));
  }

  private static JsonNode redeclared(Parameter existing, Parameter wanted) {
    ObjectNode json = existing.shallowCopy().put("name", wanted.name());
    json.setAll(wanted.unknownFields("name", "type", "doc"));
    JsonBacked.setOrRemove(json, "doc", wanted.doc().orElse(null));
    return json;
  }
}
