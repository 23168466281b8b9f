package dev.icebergudf.cli.testing.generator;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.sandbox.result.Values;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes values as SQL, in one text for both engines wherever there is one. */
public record SqlLiterals(Dialect engine) {
  /** A text for each argument. Each still needs its cast. */
  public List<String> arguments(Input input, List<Type> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> write(input.values().get(i), types.get(i)))
        .toList();
  }

  /** Takes a value in one of the forms of {@link Result.Rows}. */
  public String write(@Nullable Object value, Type type) {
    if (value instanceof String text) {
      return type == PrimitiveType.BINARY || type instanceof FixedType
          ? "X'" + text + "'"
          : engine.string(text);
    }
    if (value instanceof Double number) {
      return floating(number);
    }
    if (value instanceof BigDecimal number) {
      // Trino takes digits with no point for an integer, and refuses one that is too long.
      return number.toPlainString()
          + (number.scale() <= 0 && number.toBigInteger().bitLength() > 63 ? "." : "");
    }
    if (value instanceof List<?> items && type instanceof ListType list) {
      return array(items, list.element());
    }
    if (value instanceof List<?> items && type instanceof StructType struct) {
      return IntStream.range(0, items.size())
          .mapToObj(i -> write(items.get(i), struct.fields().get(i).type()))
          .collect(joining(", ", isTrino() ? "ROW(" : "struct(", ")"));
    }
    if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
      return isTrino()
          ? "MAP(%s, %s)"
              .formatted(array(entries.keySet(), map.key()), array(entries.values(), map.value()))
          : entries.entrySet().stream()
              .map(
                  entry ->
                      write(entry.getKey(), map.key())
                          + ", "
                          + write(entry.getValue(), map.value()))
              .collect(joining(", ", "map(", ")"));
    }
    return Values.format(value);
  }

  private String array(Collection<?> items, Type type) {
    String list = items.stream().map(item -> write(item, type)).collect(joining(", "));
    return isTrino() ? "ARRAY[" + list + "]" : "array(" + list + ")";
  }

  private static String floating(double number) {
    if (!Double.isFinite(number)) {
      return "CAST('" + number + "' AS double)";
    }
    if (number == Math.rint(number) && Math.abs(number) < 1e7) {
      return String.valueOf((long) number);
    }
    String text = String.valueOf(number);
    return text.contains("E") ? text : text + "E0";
  }

  private boolean isTrino() {
    return engine == Dialect.TRINO;
  }
}
