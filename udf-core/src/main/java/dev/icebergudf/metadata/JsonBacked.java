package dev.icebergudf.metadata;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that keeps the JSON object it was read from. That object is what is written and compared,
 * so whatever this library does not know is kept with no further care. Nothing changes it: builders
 * work on copies, and read the result back through the same checks as a file.
 */
abstract class JsonBacked {
  private final ObjectNode json;

  JsonBacked(JsonCursor cursor) {
    this.json = cursor.asObject();
  }

  /** The object itself, to be read or placed in another, and never changed. */
  final ObjectNode json() {
    return json;
  }

  /** A copy whose own fields may be changed. */
  final ObjectNode shallowCopy() {
    return json.objectNode().setAll(json);
  }

  /** A copy that has only the fields which the spec does not name, given those that it does. */
  final ObjectNode unknownFields(String... known) {
    return shallowCopy().remove(List.of(known));
  }

  static void setOrRemove(ObjectNode json, String field, @Nullable String value) {
    if (value == null) {
      json.remove(field);
    } else {
      json.put(field, value);
    }
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof JsonBacked that && json.equals(that.json);
  }

  @Override
  public final int hashCode() {
    return json.hashCode();
  }
}
