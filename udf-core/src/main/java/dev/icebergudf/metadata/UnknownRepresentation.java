package dev.icebergudf.metadata;

/** A body in a form that this library cannot read. It is written back as it came. */
public final class UnknownRepresentation extends JsonBacked implements Representation {
  UnknownRepresentation(JsonCursor json) {
    super(json);
  }

  @Override
  public String type() {
    return json().path("type").asText();
  }

  @Override
  public String toString() {
    return type();
  }
}
