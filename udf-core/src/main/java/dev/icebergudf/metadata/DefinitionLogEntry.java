package dev.icebergudf.metadata;

import java.util.List;

/** The version that each definition had from a moment on. Those versions may have expired since. */
public final class DefinitionLogEntry extends JsonBacked {
  private final long timestampMillis;
  private final List<Selection> definitionVersions;

  DefinitionLogEntry(JsonCursor json) {
    super(json);
    this.timestampMillis = json.required("timestamp-ms").asLong();
    this.definitionVersions =
        json.required("definition-versions")
            .asList(
                item ->
                    new Selection(
                        item.required("definition-id").asString(),
                        item.required("version-id").asInt()));
  }

  public long timestampMillis() {
    return timestampMillis;
  }

  public List<Selection> definitionVersions() {
    return definitionVersions;
  }

  @Override
  public String toString() {
    return timestampMillis + " " + definitionVersions;
  }

  /** The version that one definition had. */
  public record Selection(String definitionId, int versionId) {}
}
