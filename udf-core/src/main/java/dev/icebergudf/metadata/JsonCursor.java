package dev.icebergudf.metadata;

import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON value that knows its path, so that each complaint about it says where it is. */
record JsonCursor(
    @Nullable JsonCursor parent, String step, JsonNode node, boolean admitsUnknownTypes) {
  static JsonCursor root(JsonNode node) {
    return new JsonCursor(null, "$", node, false);
  }

  /** This value, in which a type that a later Iceberg may have added is no fault. */
  JsonCursor admittingUnknownTypes() {
    return new JsonCursor(parent, step, node, true);
  }

  /** The path of the place that a parser has reached. */
  static String pathOf(JsonStreamContext context) {
    if (context.inRoot()) {
      return "$";
    }
    String parent = pathOf(context.getParent());
    if (context.inArray()) {
      return parent + "[" + context.getCurrentIndex() + "]";
    }
    return context.hasCurrentName() ? parent + "." + context.getCurrentName() : parent;
  }

  JsonCursor required(String field) {
    JsonCursor value =
        new JsonCursor(this, "." + field, asObject().path(field), admitsUnknownTypes);
    if (value.node.isMissingNode()) {
      throw value.invalid("this required field is missing");
    }
    return value;
  }

  /** A field's value, unless the field is absent or null. */
  Optional<JsonCursor> optional(String field) {
    return asObject().hasNonNull(field) ? Optional.of(required(field)) : Optional.empty();
  }

  boolean isString() {
    return node.isTextual();
  }

  ObjectNode asObject() {
    expect(node.isObject(), "an object");
    return (ObjectNode) node;
  }

  String asString() {
    expect(node.isTextual(), "a string");
    return node.textValue();
  }

  String asName() {
    expect(!asString().isBlank(), "a name");
    return node.textValue();
  }

  boolean asBoolean() {
    expect(node.isBoolean(), "true or false");
    return node.booleanValue();
  }

  int asInt() {
    expect(node.isIntegralNumber() && node.canConvertToInt(), "a 32-bit integer");
    return node.intValue();
  }

  long asLong() {
    expect(node.isIntegralNumber() && node.canConvertToLong(), "a 64-bit integer");
    return node.longValue();
  }

  /** The constant whose {@code toString()} is this string. */
  <E extends Enum<E>> E asOneOf(E[] constants) {
    for (E constant : constants) {
      if (constant.toString().equals(asString())) {
        return constant;
      }
    }
    throw unexpected("one of " + Arrays.toString(constants));
  }

  <T> List<T> asList(Function<JsonCursor, T> reader) {
    expect(node.isArray(), "an array");
    ImmutableList.Builder<T> items = ImmutableList.builderWithExpectedSize(node.size());
    for (int i = 0; i < node.size(); i++) {
      items.add(reader.apply(new JsonCursor(this, "[" + i + "]", node.get(i), admitsUnknownTypes)));
    }
    return items.build();
  }

  Map<String, String> asStringMap() {
    ImmutableMap.Builder<String, String> entries = ImmutableMap.builder();
    asObject().fieldNames().forEachRemaining(key -> entries.put(key, required(key).asString()));
    return entries.buildOrThrow();
  }

  void expect(boolean holds, String expected) {
    if (!holds) {
      throw unexpected(expected);
    }
  }

  InvalidMetadataException unexpected(String expected) {
    return invalid("expected " + expected + ", but found " + this);
  }

  InvalidMetadataException invalid(String problem) {
    return new InvalidMetadataException(path(), problem);
  }

  String path() {
    return parent == null ? step : parent.path() + step;
  }

  /** The value for a message: short, and never one that may be the body of a secure function. */
  @Override
  public String toString() {
    if (node.isContainerNode()) {
      return node.isArray() ? "an array" : "an object";
    }
    if (mayBeBody() && (node.isTextual() || node.isNumber())) {
      return node.isTextual() ? "a string" : "a number";
    }
    return node.isMissingNode() ? "nothing" : Ascii.truncate(node.toString(), 200, "...");
  }

  private boolean mayBeBody() {
    return step.equals(".sql")
        || step.equals(".representations")
        || (parent != null && parent.step.equals(".representations"));
  }
}
