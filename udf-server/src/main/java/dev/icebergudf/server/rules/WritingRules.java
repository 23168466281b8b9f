package dev.icebergudf.server.rules;

import dev.icebergudf.metadata.Definition;
import dev.icebergudf.metadata.DefinitionVersion;
import dev.icebergudf.metadata.FunctionMetadata;
import java.util.ArrayList;
import java.util.List;

/** What we read from other writers but do not publish, since other readers refuse it. */
public final class WritingRules {
  private WritingRules() {}

  /** Each breach, after its JSON path. */
  public static List<String> breaches(FunctionMetadata metadata) {
    List<String> breaches = new ArrayList<>();
    if (metadata.definitions().isEmpty()) {
      breaches.add("$.definitions: a function needs a definition");
    }
    for (int i = 0; i < metadata.definitions().size(); i++) {
      check(metadata.definitions().get(i), "$.definitions[" + i + "]", breaches);
    }
    for (int i = 0; i < metadata.definitionLog().size(); i++) {
      if (metadata.definitionLog().get(i).definitionVersions().stream()
          .anyMatch(selection -> selection.versionId() < 0)) {
        breaches.add("$.definition-log[" + i + "]: a version-id cannot be negative");
      }
    }
    return breaches;
  }

  private static void check(Definition definition, String path, List<String> breaches) {
    if (definition.isTableFunction() && definition.columns().isEmpty()) {
      breaches.add(path + ".return-type: a table function needs a column");
    }
    for (int i = 0; i < definition.versions().size(); i++) {
      DefinitionVersion version = definition.versions().get(i);
      if (version.versionId() < 0) {
        breaches.add(path + ".versions[" + i + "]: a version-id cannot be negative");
      }
      if (version.representations().isEmpty()) {
        breaches.add(path + ".versions[" + i + "]: a version needs a representation");
      }
    }
  }
}
