package dev.icebergudf.sandbox;

import com.google.common.collect.Lists;
import dev.icebergudf.sandbox.result.Floats;
import dev.icebergudf.sandbox.result.Result;
import io.trino.client.ClientTypeSignature;
import io.trino.client.Column;
import io.trino.client.Row;
import io.trino.client.RowField;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns the values of Trino's client into the forms that {@link Result.Rows} describes. */
final class TrinoValues {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[ VV]")
          .toFormatter();

  private TrinoValues() {}

  static List<@Nullable Object> row(List<Object> values, List<Column> columns) {
    return list(values, i -> columns.get(i).getTypeSignature());
  }

  private static @Nullable Object value(@Nullable Object value, ClientTypeSignature type) {
    IntFunction<ClientTypeSignature> part = i -> type.getArguments().get(i).getTypeSignature();
    if (value == null || value instanceof Boolean) {
      return value;
    }
    if (value instanceof List<?> array) {
      return list(array, i -> part.apply(0));
    }
    if (value instanceof Row row) {
      return list(Lists.transform(row.getFields(), RowField::getValue), part);
    }
    if (value instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      entries.forEach(
          (key, item) -> map.put(value(key, part.apply(0)), value(item, part.apply(1))));
      return map;
    }
    return value instanceof byte[] bytes
        ? HexFormat.of().formatHex(bytes)
        : scalar(value.toString(), type.getRawType());
  }

  private static Object scalar(String text, String type) {
    try {
      return switch (type) {
        case "tinyint", "smallint", "integer", "bigint" -> Long.valueOf(text);
        case "real" -> Floats.widen(Float.parseFloat(text));
        case "double" -> Double.valueOf(text);
        case "decimal" -> new BigDecimal(text);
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

  private static List<@Nullable Object> list(
      List<?> values, IntFunction<ClientTypeSignature> types) {
    List<@Nullable Object> list = new ArrayList<>();
    values.forEach(value -> list.add(value(value, types.apply(list.size()))));
    return list;
  }
}
