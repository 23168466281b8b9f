package dev.icebergudf.metadata;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icebergudf.metadata.DefinitionLogEntry.Selection;
import dev.icebergudf.types.Type;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the next metadata of a function. It numbers and dates versions, and adds a log entry when a
 * current version changes. A call that cannot be honoured throws {@link IllegalArgumentException}
 * and changes nothing.
 */
public final class FunctionMetadataBuilder {
  private static final int DEFAULT_HISTORY_LIMIT = 100;

  private final FunctionMetadata base;
  private final ObjectNode json;
  private final Map<List<Type>, Definition> definitions = new LinkedHashMap<>();

  /** By comparable definition ID. It covers the log, so that no logged ID gets a new meaning. */
  private final Map<String, Integer> highestVersionIds = new HashMap<>();

  private Clock clock = Clock.systemUTC();
  private int historyLimit = DEFAULT_HISTORY_LIMIT;
  private boolean historyLimitSet;
  private boolean mayDropDialects;

  FunctionMetadataBuilder(FunctionMetadata base) {
    this.base = base;
    this.json = base.shallowCopy();
    for (Definition definition : base.definitions()) {
      definitions.put(definition.signature(), definition);
      definition.versions().forEach(each -> noteId(definition.definitionId(), each.versionId()));
    }
    for (DefinitionLogEntry entry : base.definitionLog()) {
      entry.definitionVersions().forEach(each -> noteId(each.definitionId(), each.versionId()));
    }
  }

  /** Sets the source of the times of later changes. */
  public FunctionMetadataBuilder clock(Clock clock) {
    this.clock = clock;
    return this;
  }

  /** Sets how many log entries, and versions of each definition, are kept. The default is 100. */
  public FunctionMetadataBuilder historyLimit(int limit) {
    checkArgument(limit >= 1, "The history limit is at least 1, not %s", limit);
    this.historyLimit = limit;
    this.historyLimitSet = true;
    return this;
  }

  /** Lets later calls replace a version with one that lacks some of its dialects. */
  public FunctionMetadataBuilder allowDroppingDialects() {
    this.mayDropDialects = true;
    return this;
  }

  /** Adds an overload with a new signature. Only its current version is taken. */
  public FunctionMetadataBuilder addDefinition(Definition definition) {
    String id = DefinitionIds.comparable(definition.definitionId());
    checkArgument(
        !definitions.containsKey(definition.signature())
            && definitions.values().stream().noneMatch(each -> comparableId(each).equals(id)),
        "The function already has a definition (%s)",
        definition.definitionId());
    return store(startedAnew(definition, definition.currentVersion()));
  }

  /**
   * Adds an overload, or makes the one with its signature say the same. Earlier versions are kept,
   * unless the parameters' names or the result differ, which their bodies were written for.
   */
  public FunctionMetadataBuilder putDefinition(Definition definition) {
    Definition existing = definitions.get(definition.signature());
    if (existing == null) {
      return addDefinition(definition);
    }
    DefinitionVersion version = definition.currentVersion();
    checkDialectsKept(existing, version);
    Definition redeclared = DefinitionEdits.redeclared(existing, definition);
    return store(
        DefinitionEdits.canShareVersions(existing, definition)
            ? withVersion(redeclared, version)
            : startedAnew(redeclared, version));
  }

  /** Removes an overload and all its versions. */
  public FunctionMetadataBuilder removeDefinition(List<Type> signature) {
    definitions.remove(existing(signature).signature());
    return this;
  }

  /** Adds a version and makes it current. An identical version is reused. */
  public FunctionMetadataBuilder addVersion(List<Type> signature, DefinitionVersion version) {
    Definition definition = existing(signature);
    checkDialectsKept(definition, version);
    return store(withVersion(definition, version));
  }

  public FunctionMetadataBuilder setCurrentVersion(List<Type> signature, int versionId) {
    return store(atVersion(existing(signature), versionId));
  }

  /**
   * Returns the whole function to an entry of its log: each definition gets the version that it
   * had, and those added since are removed.
   */
  public FunctionMetadataBuilder rollbackTo(DefinitionLogEntry entry) {
    checkArgument(
        base.definitionLog().contains(entry),
        "The function's log has no such entry at %s",
        entry.timestampMillis());
    Map<String, Definition> byId = new HashMap<>();
    definitions.values().forEach(each -> byId.put(comparableId(each), each));
    checkArgument(byId.size() == definitions.size(), "Two definitions share a definition-id");
    List<Definition> restored = new ArrayList<>();
    for (Selection selection : entry.definitionVersions()) {
      Definition definition = byId.get(DefinitionIds.comparable(selection.definitionId()));
      if (definition == null) {
        throw noDefinition(selection.definitionId());
      }
      restored.add(atVersion(definition, selection.versionId()));
    }
    definitions.clear();
    restored.forEach(this::store);
    return this;
  }

  public FunctionMetadataBuilder setDoc(@Nullable String doc) {
    JsonBacked.setOrRemove(json, "doc", doc);
    return this;
  }

  public FunctionMetadataBuilder setLocation(@Nullable String location) {
    JsonBacked.setOrRemove(json, "location", location);
    return this;
  }

  public FunctionMetadataBuilder setSecure(boolean secure) {
    if (secure != json.path("secure").asBoolean()) {
      json.put("secure", secure);
    }
    return this;
  }

  /** Replaces all the properties. */
  public FunctionMetadataBuilder setProperties(Map<String, String> properties) {
    if (!properties.isEmpty() || !json.path("properties").isEmpty()) {
      ObjectNode target = json.putObject("properties");
      new TreeMap<>(properties).forEach(target::put);
    }
    return this;
  }

  /** Takes from another function the top-level fields that the spec does not name. */
  public FunctionMetadataBuilder copyUnknownFields(FunctionMetadata other) {
    json.setAll(
        other.unknownFields(
            "function-uuid",
            "format-version",
            "definitions",
            "definition-log",
            "location",
            "properties",
            "secure",
            "doc"));
    return this;
  }

  /**
   * Returns the metadata, which equals the one that this builder started from if nothing changed.
   *
   * @throws InvalidMetadataException if two definitions share a specific name, or the result is
   *     past a limit of {@link FunctionMetadataParser}
   */
  public FunctionMetadata build() {
    ObjectNode result = json.objectNode().setAll(json);
    if (historyLimitSet || !List.copyOf(definitions.values()).equals(base.definitions())) {
      ArrayNode written = result.putArray("definitions");
      for (Definition definition : definitions.values()) {
        written.add(DefinitionEdits.withBoundedHistory(definition, historyLimit).json());
      }
      result.set(
          "definition-log",
          DefinitionLogs.next(
              base.definitionLog(), definitions.values(), clock.millis(), historyLimit));
    }
    return FunctionMetadataParser.reread(result);
  }

  private FunctionMetadataBuilder store(Definition definition) {
    definitions.put(definition.signature(), definition);
    return this;
  }

  private Definition existing(List<Type> signature) {
    Definition definition = definitions.get(signature);
    if (definition == null) {
      throw noDefinition(DefinitionIds.of(signature));
    }
    return definition;
  }

  private Definition startedAnew(Definition definition, DefinitionVersion version) {
    DefinitionVersion stamped = stamped(definition, version);
    return DefinitionEdits.withVersions(definition, List.of(stamped), stamped.versionId());
  }

  private Definition withVersion(Definition definition, DefinitionVersion version) {
    if (definition.currentVersion().isIdenticalTo(version)) {
      return definition;
    }
    Optional<DefinitionVersion> identical =
        definition.versions().stream().filter(version::isIdenticalTo).findFirst();
    if (identical.isPresent()) {
      return DefinitionEdits.withCurrentVersion(definition, identical.get().versionId());
    }
    DefinitionVersion stamped = stamped(definition, version);
    List<DefinitionVersion> versions = new ArrayList<>(definition.versions());
    versions.add(stamped);
    return DefinitionEdits.withVersions(definition, versions, stamped.versionId());
  }

  private DefinitionVersion stamped(Definition definition, DefinitionVersion version) {
    long id = highestVersionIds.getOrDefault(comparableId(definition), 0) + 1L;
    DefinitionVersion stamped = version.stamped(id, clock.millis());
    noteId(definition.definitionId(), stamped.versionId());
    return stamped;
  }

  private void noteId(String definitionId, int versionId) {
    highestVersionIds.merge(DefinitionIds.comparable(definitionId), versionId, Math::max);
  }

  private void checkDialectsKept(Definition definition, DefinitionVersion next) {
    List<String> dropped =
        definition.currentVersion().dialects().stream()
            .filter(dialect -> next.sqlFor(dialect).isEmpty())
            .toList();
    checkArgument(
        mayDropDialects || dropped.isEmpty(),
        "The new version of definition (%s) would drop the dialects %s",
        definition.definitionId(),
        dropped);
  }

  private static Definition atVersion(Definition definition, int versionId) {
    checkArgument(
        definition.version(versionId).isPresent(),
        "Definition (%s) has no version %s: it has expired, or never existed",
        definition.definitionId(),
        versionId);
    return DefinitionEdits.withCurrentVersion(definition, versionId);
  }

  private static String comparableId(Definition definition) {
    return DefinitionIds.comparable(definition.definitionId());
  }

  private static IllegalArgumentException noDefinition(String definitionId) {
    return new IllegalArgumentException("The function has no definition (" + definitionId + ")");
  }
}
