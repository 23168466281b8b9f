package dev.icebergudf.metadata;

/** A body in a form that this library cannot read. It is written back as it came. */
public final class UnknownRepresentation extends JsonBacked implements Representation {
  private final String type;

  UnknownRepresentation(JsonCursor json) {
    super(json);
    this.type = json.required("type").asString();
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public String toString() {
    return type;
  }
}
