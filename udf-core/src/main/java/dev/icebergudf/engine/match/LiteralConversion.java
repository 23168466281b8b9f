package dev.icebergudf.engine.match;

import static dev.icebergudf.types.PrimitiveType.TIMESTAMP;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMPTZ_NS;
import static dev.icebergudf.types.PrimitiveType.TIMESTAMP_NS;

import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.NestedTypes;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Converts one literal to a parameter's type, part by part, unless some part would change. */
final class LiteralConversion {
  private static final Map<Type, Type> WITHOUT_ZONES =
      Map.of(TIMESTAMPTZ, TIMESTAMP, TIMESTAMPTZ_NS, TIMESTAMP_NS);

  private int distance;
  private boolean failed;

  private LiteralConversion() {}

  static Optional<Coercion> of(Literal literal, Type parameter) {
    LiteralConversion conversion = new LiteralConversion();
    Object value = conversion.convert(literal, parameter);
    if (conversion.failed || value == null) {
      return Optional.empty();
    }
    Constant constant = new Constant(NestedTypes.replace(parameter, WITHOUT_ZONES), value);
    return Optional.of(
        new Coercion(Coercion.Step.LITERAL, conversion.distance, Optional.of(constant)));
  }

  private @Nullable Object convert(Literal literal, Type type) {
    if (literal instanceof Literal.Null) {
      return null;
    }
    if (literal instanceof Literal.ListOf list && type instanceof ListType target) {
      return convertAll(list.elements(), i -> target.element());
    }
    if (literal instanceof Literal.MapOf map && type instanceof MapType target) {
      return convertMap(map, target);
    }
    if (literal instanceof Literal.StructOf struct
        && type instanceof StructType target
        && struct.fields().size() == target.fields().size()) {
      return convertAll(struct.fields(), i -> target.fields().get(i).type());
    }
    Optional<Object> value = ScalarLiterals.convert(literal, type);
    failed |= value.isEmpty();
    distance += ScalarLiterals.distance(literal, type);
    return value.orElse(null);
  }

  private List<@Nullable Object> convertAll(List<Literal> literals, IntFunction<Type> types) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Literal literal : literals) {
      values.add(convert(literal, types.apply(values.size())));
    }
    return Collections.unmodifiableList(values);
  }

  private Map<Object, @Nullable Object> convertMap(Literal.MapOf map, MapType type) {
    Map<Object, @Nullable Object> values = new LinkedHashMap<>();
    for (Map.Entry<Literal, Literal> entry : map.entries()) {
      Object key = convert(entry.getKey(), type.key());
      if (key == null || values.containsKey(key)) {
        failed = true;
      } else {
        values.put(key, convert(entry.getValue(), type.value()));
      }
    }
    return Collections.unmodifiableMap(values);
  }
}
