package dev.icebergudf.metadata;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.math.LongMath;
import dev.icebergudf.metadata.DefinitionLogEntry.Selection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Keeps a {@code definition-log} true to the definitions. */
final class DefinitionLogs {
  private DefinitionLogs() {}

  /** The last {@code limit} entries of a log that ends with the definitions' current versions. */
  static ArrayNode next(
      List<DefinitionLogEntry> log, Collection<Definition> definitions, long now, int limit) {
    List<Selection> current =
        definitions.stream()
            .map(each -> new Selection(each.definitionId(), each.currentVersion().versionId()))
            .toList();
    List<ObjectNode> entries = new ArrayList<>(log.stream().map(JsonBacked::json).toList());
    if (log.isEmpty()) {
      entries.add(entry(now, current));
    } else {
      DefinitionLogEntry last = log.get(log.size() - 1);
      if (!Set.copyOf(last.definitionVersions()).equals(Set.copyOf(current))) {
        // A time names one entry, even if the clock stands still or steps back.
        entries.add(
            entry(Math.max(now, LongMath.saturatedAdd(last.timestampMillis(), 1)), current));
      }
    }
    return JsonNodeFactory.instance
        .arrayNode()
        .addAll(entries.subList(Math.max(0, entries.size() - limit), entries.size()));
  }

  private static ObjectNode entry(long timestampMillis, List<Selection> selections) {
    ObjectNode entry = JsonNodeFactory.instance.objectNode().put("timestamp-ms", timestampMillis);
    ArrayNode versions = entry.putArray("definition-versions");
    for (Selection selection : selections) {
      versions
          .addObject()
          .put("definition-id", selection.definitionId())
          .put("version-id", selection.versionId());
    }
    return entry;
  }
}
