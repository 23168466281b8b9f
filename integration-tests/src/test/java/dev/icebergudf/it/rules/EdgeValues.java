package dev.icebergudf.it.rules;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of a {@link TranslationCase}, and its values in JSON. A date, a time and a number may
 * be a string, binary is hex digits, a struct is an array, and a map is an object.
 */
record EdgeValues(String name, Type type, List<JsonNode> values) {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private static final String TIMES =
      """
      ["2024-02-29 23:59:59.999999", "2024-01-31 00:00:00", "2024-12-30 12:00:00.0004",
       "2023-01-01 01:02:03.5", "2024-03-31 10:15:00", "1969-12-31 23:59:59.000001",
       "1970-01-01 00:00:00", "1900-03-01 00:30:00.12"]""";

  private static final Map<String, String> BY_TYPE =
      Map.ofEntries(
          Map.entry("boolean", "[true, false]"),
          Map.entry("int", "[0, 1, -1, 2, 3, 7, -7, 100, 2147483647, -2147483648]"),
          Map.entry(
              "long",
              "[0, 1, -1, 7, -7, 3000000000, 9007199254740993, 9223372036854775807, -9223372036854775808]"),
          Map.entry("float", "[0, 1.5, -2.5, 0.1, 1e10, \"NaN\", \"Infinity\"]"),
          Map.entry(
              "double",
              """
              [0, "-0.0", 1, -1, 0.5, 2.5, -2.5, 1.005, 0.1, 1234.5678, 1e-5, 3e9, 1e30, -1e30,
               "NaN", "Infinity", "-Infinity"]"""),
          Map.entry(
              "string",
              """
              ["", " ", "a", "abc", "Hello World", " a b ", "\\ta\\n", "a,b,,c", "a.b", "12", "-1.5",
               "é€😀", "Straße İΣ", "o'neil \\\\ %_"]"""),
          Map.entry("binary", "[\"\", \"00\", \"616263\", \"ff00fe\", \"c3a9\"]"),
          Map.entry(
              "date",
              """
              ["2024-01-31", "2024-02-29", "2023-02-28", "2024-03-31", "2024-12-30", "2023-01-01",
               "2000-06-15", "1969-12-31", "1900-03-01"]"""),
          Map.entry("timestamp", TIMES),
          Map.entry("timestamptz", TIMES),
          Map.entry(
              "list<int>", "[[], [1], [null], [3, 1, 2], [2, null, 1], [1, 1, -5], [1, null]]"),
          Map.entry(
              "list<string>",
              "[[], [\"\"], [null], [\"b\", \"a\", \"b\"], [\"a\", null, \"\"], [\"é\", \"Z\"]]"),
          Map.entry("map<string,int>", "[{}, {\"a\": 1}, {\"a\": null, \"b\": 2}, {\"c\": -3}]"));

  /** Reads {@code name type}, or {@code name type = [values]}. */
  static EdgeValues parse(String text) {
    List<String> parts = Splitter.on(' ').limit(4).splitToList(text);
    String json = parts.size() > 2 ? parts.get(3) : BY_TYPE.get(parts.get(1));
    checkArgument(json != null, "Give the values of %s", text);
    try {
      List<JsonNode> values = Lists.newArrayList(JSON.readTree(json));
      values.add(NullNode.getInstance());
      return new EdgeValues(parts.get(0), Type.parse(parts.get(1)), values);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Bad values in " + text, e);
    }
  }

  /** One of its values, as SQL of its type. */
  String sql(JsonNode value, Dialect dialect) {
    return sql(value, type, dialect);
  }

  private static String sql(JsonNode value, Type type, Dialect dialect) {
    if (value.isNull()) {
      return dialect.types().cast("NULL", type);
    }
    boolean isTrino = dialect == Dialect.TRINO;
    String literal =
        switch (type) {
          case ListType list ->
              array(value.valueStream().map(each -> sql(each, list.element(), dialect)), dialect);
          case MapType map ->
              "%s(%s, %s)"
                  .formatted(
                      isTrino ? "map" : "map_from_arrays",
                      array(
                          value
                              .propertyStream()
                              .map(each -> dialect.string(each.getKey()))
                              .map(key -> dialect.types().cast(key, map.key())),
                          dialect),
                      array(
                          value.valueStream().map(each -> sql(each, map.value(), dialect)),
                          dialect));
          case StructType struct ->
              IntStream.range(0, value.size())
                  .mapToObj(i -> sql(value.get(i), struct.fields().get(i).type(), dialect))
                  .collect(joining(", ", isTrino ? "ROW(" : "struct(", ")"));
          case PrimitiveType.BINARY -> "X'" + value.asText() + "'";
          default -> dialect.string(value.asText());
        };
    return dialect.types().cast(literal, type);
  }

  static String array(Stream<String> items, Dialect dialect) {
    return (dialect == Dialect.TRINO ? "ARRAY[%s]" : "array(%s)")
        .formatted(items.collect(joining(", ")));
  }

  /** One of its values, in the form that an engine's answer has. */
  @Nullable Object toJava(JsonNode value) {
    return toJava(value, type);
  }

  private static @Nullable Object toJava(JsonNode value, Type type) {
    if (value.isNull()) {
      return null;
    }
    return switch (type) {
      case ListType list -> value.valueStream().map(each -> toJava(each, list.element())).toList();
      case MapType map -> {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        value.forEachEntry((key, each) -> entries.put(key, toJava(each, map.value())));
        yield entries;
      }
      case StructType struct ->
          IntStream.range(0, value.size())
              .mapToObj(i -> toJava(value.get(i), struct.fields().get(i).type()))
              .toList();
      case DecimalType decimal -> new BigDecimal(value.asText());
      case PrimitiveType.BOOLEAN -> value.asBoolean();
      case PrimitiveType.INT, PrimitiveType.LONG -> value.asLong();
      case PrimitiveType.FLOAT, PrimitiveType.DOUBLE -> Double.valueOf(value.asText());
      case PrimitiveType.DATE -> LocalDate.parse(value.asText());
      case PrimitiveType.TIMESTAMP -> LocalDateTime.parse(value.asText().replace(' ', 'T'));
      case PrimitiveType.TIMESTAMPTZ -> Instant.parse(value.asText().replace(' ', 'T') + "Z");
      default -> value.asText();
    };
  }
}
