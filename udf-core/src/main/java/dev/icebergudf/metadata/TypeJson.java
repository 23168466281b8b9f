package dev.icebergudf.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;

/** Types in JSON: a string, or an object for a list, a map or a struct. */
final class TypeJson {
  private TypeJson() {}

  /** Stops the reading of a type that has a part which this library does not know. */
  private static final class UnknownTypeException extends RuntimeException {
    UnknownTypeException(String name) {
      super(Ascii.truncate(name, 100, "..."), null, false, false);
    }
  }

  /**
   * A type as it was read.
   *
   * @param unknownName the part that this library does not know, with which the type is {@code
   *     unknown}
   */
  record Read(Type type, Optional<String> unknownName) {}

  static Read read(JsonCursor json) {
    try {
      return new Read(read(json, 0), Optional.empty());
    } catch (UnknownTypeException e) {
      return new Read(PrimitiveType.UNKNOWN, Optional.ofNullable(e.getMessage()));
    }
  }

  private static Type read(JsonCursor json, int depth) {
    if (depth > Type.MAX_DEPTH) {
      throw json.invalid("types nest more than the limit of " + Type.MAX_DEPTH + " levels");
    }
    if (json.isString()) {
      return readName(json);
    }
    JsonCursor kind = json.required("type");
    return switch (kind.asString()) {
      case "list" -> new ListType(read(json.required("element"), depth + 1));
      case "map" ->
          new MapType(
              read(json.required("key"), depth + 1), read(json.required("value"), depth + 1));
      case "struct" -> new StructType(readFields(json.required("fields"), depth + 1));
      default -> throw unknown(kind, kind.unexpected("one of [list, map, struct]"));
    };
  }

  private static Type readName(JsonCursor json) {
    json.expect(!json.asString().contains("<"), "a type's name, or an object for a nested type");
    try {
      return Type.parse(json.asString());
    } catch (IllegalArgumentException e) {
      throw unknown(json, json.invalid(String.valueOf(e.getMessage())));
    }
  }

  private static RuntimeException unknown(JsonCursor name, InvalidMetadataException refusal) {
    return name.admitsUnknownTypes() && !name.asString().isBlank()
        ? new UnknownTypeException(name.asString())
        : refusal;
  }

  private static List<StructType.Field> readFields(JsonCursor json, int depth) {
    UniqueValues names = new UniqueValues();
    return json.asList(
        field -> {
          JsonCursor name = field.required("name");
          name.expect(!name.asString().isEmpty(), "a name");
          names.add(name.asString(), name);
          return new StructType.Field(name.asString(), read(field.required("type"), depth));
        });
  }

  static JsonNode write(Type type) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    if (type instanceof ListType list) {
      json.put("type", "list").set("element", write(list.element()));
    } else if (type instanceof MapType map) {
      json.put("type", "map").set("key", write(map.key()));
      json.set("value", write(map.value()));
    } else if (type instanceof StructType struct) {
      ArrayNode fields = json.put("type", "struct").putArray("fields");
      for (StructType.Field field : struct.fields()) {
        fields.addObject().put("name", field.name()).set("type", write(field.type()));
      }
    } else {
      return TextNode.valueOf(type.toString());
    }
    return json;
  }
}
