package dev.icebergudf.metadata;

import dev.icebergudf.types.Type;
import java.util.Optional;

/** One parameter of a definition. */
public final class Parameter extends JsonBacked {
  private final String name;
  private final TypeJson.Read type;
  private final Optional<String> doc;

  Parameter(JsonCursor json) {
    super(json);
    this.name = json.required("name").asName();
    this.type = TypeJson.read(json.required("type"));
    this.doc = json.optional("doc").map(JsonCursor::asString);
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type.type();
  }

  /** The part of the type that this library does not know: see {@link Definition#unknownTypes}. */
  public Optional<String> unknownType() {
    return type.unknownName();
  }

  public Optional<String> doc() {
    return doc;
  }

  @Override
  public String toString() {
    return name + " " + unknownType().orElseGet(type()::toString);
  }
}
