package dev.icebergudf.cli.engines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the values in Trino's JSON into the forms that {@link Result.Rows} describes. */
final class TrinoValues {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[ VV]")
          .toFormatter();

  private TrinoValues() {}

  static List<@Nullable Object> row(JsonNode values, JsonNode columns) {
    return list(values, i -> columns.path(i).path("typeSignature"));
  }

  private static @Nullable Object value(JsonNode value, JsonNode type) {
    if (value.isNull()) {
      return null;
    }
    JsonNode arguments = type.path("arguments");
    String rawType = type.path("rawType").asText();
    return switch (rawType) {
      case "array" -> list(value, i -> arguments.at("/0/value"));
      case "row" -> list(value, i -> arguments.path(i).at("/value/typeSignature"));
      case "map" -> map(value, arguments.at("/0/value"), arguments.at("/1/value"));
      default -> scalar(value.isValueNode() ? value.asText() : value.toString(), rawType);
    };
  }

  private static Object scalar(String text, String type) {
    try {
      return switch (type) {
        case "boolean" -> Boolean.valueOf(text);
        case "tinyint", "smallint", "integer", "bigint" -> Long.valueOf(text);
        case "real", "double" -> Double.valueOf(text);
        case "decimal" -> new BigDecimal(text);
        case "varbinary" -> HexFormat.of().formatHex(Base64.getDecoder().decode(text));
        case "date" -> LocalDate.parse(text);
        case "time" -> LocalTime.parse(text);
        case "timestamp" -> LocalDateTime.parse(text, TIMESTAMP);
        case "timestamp with time zone" -> ZonedDateTime.parse(text, TIMESTAMP).toInstant();
        default -> text;
      };
    } catch (DateTimeParseException finerThanNanoseconds) {
      return text;
    }
  }

  private static List<@Nullable Object> list(JsonNode values, IntFunction<JsonNode> types) {
    List<@Nullable Object> list = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      list.add(value(values.path(i), types.apply(i)));
    }
    return list;
  }

  private static Map<@Nullable Object, @Nullable Object> map(
      JsonNode entries, JsonNode keyType, JsonNode valueType) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : entries.properties()) {
      map.put(value(TextNode.valueOf(entry.getKey()), keyType), value(entry.getValue(), valueType));
    }
    return map;
  }
}
