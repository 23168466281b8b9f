package dev.icebergudf.trino.inline;

import dev.icebergudf.engine.match.CallArgument;
import dev.icebergudf.engine.match.Literal;
import dev.icebergudf.trino.catalog.ArgumentTypes;
import dev.icebergudf.trino.catalog.TrinoTypes;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns what the inliner knows of a call's arguments into what the picker takes. */
record CallArguments(TrinoTypes types) {
  CallArgument of(Optional<String> name, Type type, Optional<Object> value) {
    return new CallArgument(
        name,
        ArgumentTypes.toIceberg(type),
        type.getDisplayName(),
        type.equals(types.unknown())
            ? Optional.of(new Literal.Null())
            : value.map(each -> literal(type, each)));
  }

  private static Literal literal(Type type, @Nullable Object value) {
    List<Type> parts = type.getTypeParameters();
    return switch (value) {
      case null -> new Literal.Null();
      case Boolean truth -> new Literal.Bool(truth);
      case BigDecimal number -> new Literal.ExactNumber(number);
      case Double number -> new Literal.ApproximateNumber(number);
      case LocalDate date -> new Literal.Date(date);
      case LocalDateTime timestamp -> new Literal.Timestamp(timestamp);
      case List<?> items ->
          type instanceof RowType
              ? new Literal.StructOf(
                  IntStream.range(0, items.size())
                      .mapToObj(i -> literal(parts.get(i), items.get(i)))
                      .toList())
              : new Literal.ListOf(
                  items.stream().map(each -> literal(parts.getFirst(), each)).toList());
      case Map<?, ?> map ->
          new Literal.MapOf(
              map.entrySet().stream()
                  .map(
                      entry ->
                          Map.entry(
                              literal(parts.getFirst(), entry.getKey()),
                              literal(parts.getLast(), entry.getValue())))
                  .toList());
      default -> new Literal.Text((String) value);
    };
  }
}
