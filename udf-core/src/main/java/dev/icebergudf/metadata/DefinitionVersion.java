package dev.icebergudf.metadata;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One implementation of a definition: its bodies and how it behaves. */
public final class DefinitionVersion extends JsonBacked {
  private final int versionId;
  private final List<Representation> representations;
  private final boolean deterministic;
  private final OnNullInput onNullInput;
  private final long timestampMillis;

  DefinitionVersion(JsonCursor json) {
    super(json);
    this.versionId = json.required("version-id").asInt();
    UniqueValues dialects = new UniqueValues();
    this.representations =
        json.required("representations").asList(item -> readRepresentation(item, dialects));
    this.deterministic = json.optional("deterministic").map(JsonCursor::asBoolean).orElse(false);
    this.onNullInput =
        json.optional("on-null-input")
            .map(value -> value.asOneOf(OnNullInput.values()))
            .orElse(OnNullInput.CALL);
    this.timestampMillis = json.required("timestamp-ms").asLong();
  }

  private static Representation readRepresentation(JsonCursor json, UniqueValues dialects) {
    if (!json.required("type").asString().equals(SqlRepresentation.TYPE)) {
      return new UnknownRepresentation(json);
    }
    dialects.addName(json.required("dialect"));
    return new SqlRepresentation(json);
  }

  /** Starts a version. It gets its ID and its time when it is added to a function. */
  public static Builder builder() {
    return new Builder();
  }

  public int versionId() {
    return versionId;
  }

  public List<Representation> representations() {
    return representations;
  }

  /** Those of its representations that are SQL. */
  public List<SqlRepresentation> sqlRepresentations() {
    return representations.stream()
        .filter(SqlRepresentation.class::isInstance)
        .map(SqlRepresentation.class::cast)
        .toList();
  }

  /** The dialects that have a body, as they are spelled. */
  public List<String> dialects() {
    return sqlRepresentations().stream().map(SqlRepresentation::dialect).toList();
  }

  /** The body in a dialect, whose name may be in any letter case. */
  public Optional<SqlRepresentation> sqlFor(String dialect) {
    return sqlRepresentations().stream()
        .filter(sql -> sql.dialect().equalsIgnoreCase(dialect))
        .findFirst();
  }

  public boolean deterministic() {
    return deterministic;
  }

  public OnNullInput onNullInput() {
    return onNullInput;
  }

  public long timestampMillis() {
    return timestampMillis;
  }

  /** Whether the two differ in nothing but ID, time, and the order of their representations. */
  public boolean isIdenticalTo(DefinitionVersion other) {
    return deterministic == other.deterministic
        && onNullInput == other.onNullInput
        && Set.copyOf(representations).equals(Set.copyOf(other.representations))
        && extras().equals(other.extras());
  }

  DefinitionVersion stamped(long newId, long newTimestampMillis) {
    return new DefinitionVersion(
        JsonCursor.root(
            shallowCopy().put("version-id", newId).put("timestamp-ms", newTimestampMillis)));
  }

  private ObjectNode extras() {
    return unknownFields(
        "version-id", "timestamp-ms", "representations", "deterministic", "on-null-input");
  }

  @Override
  public String toString() {
    return "version " + versionId + " " + representations;
  }

  /** Collects a version's bodies and behaviour. */
  public static final class Builder {
    private final ObjectNode json =
        JsonNodeFactory.instance.objectNode().put("version-id", 1).put("timestamp-ms", 0);
    private final ArrayNode representations =
        json.put("deterministic", false).putArray("representations");

    private Builder() {}

    public Builder addSql(String dialect, String sql) {
      representations
          .addObject()
          .put("type", SqlRepresentation.TYPE)
          .put("dialect", dialect)
          .put("sql", sql);
      return this;
    }

    public Builder deterministic(boolean deterministic) {
      json.put("deterministic", deterministic);
      return this;
    }

    public Builder onNullInput(OnNullInput onNullInput) {
      setOrRemove(
          json, "on-null-input", onNullInput == OnNullInput.CALL ? null : onNullInput.toString());
      return this;
    }

    /**
     * Returns the version.
     *
     * @throws InvalidMetadataException if a dialect is blank or has two bodies
     */
    public DefinitionVersion build() {
      return new DefinitionVersion(JsonCursor.root(json.deepCopy()));
    }
  }
}
