package dev.icebergudf.engine;

import dev.icebergudf.engine.TypeMapping.Field;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The outermost level of an engine's type. From it, {@link #toIceberg} finds the narrowest Iceberg
 * type that holds the engine's values, by which an overload is picked.
 *
 * @param <T> an engine's type
 */
public sealed interface TypeShape<T> {
  /** A type with no parts. It is empty if no Iceberg type holds its values. */
  record Simple<T>(Optional<Type> type) implements TypeShape<T> {}

  /** An array. */
  record ListOf<T>(T element) implements TypeShape<T> {}

  /** A map. */
  record MapOf<T>(T key, T value) implements TypeShape<T> {}

  /** A row, whose fields' names may be empty or repeated. */
  record StructOf<T>(List<Field<T>> fields) implements TypeShape<T> {}

  static <T> Optional<Type> toIceberg(T type, Function<T, TypeShape<T>> shapes) {
    TypeShape<T> shape = shapes.apply(type);
    if (shape instanceof ListOf<T> list) {
      return toIceberg(list.element(), shapes).map(ListType::new);
    }
    if (shape instanceof MapOf<T> map) {
      return toIceberg(map.key(), shapes)
          .flatMap(key -> toIceberg(map.value(), shapes).map(value -> new MapType(key, value)));
    }
    return shape instanceof StructOf<T> struct
        ? toStruct(struct.fields(), shapes)
        : ((Simple<T>) shape).type();
  }

  /** A field with no name, or with that of an earlier one, gets a name that matches nothing. */
  private static <T> Optional<Type> toStruct(
      List<Field<T>> fields, Function<T, TypeShape<T>> shapes) {
    List<StructType.Field> mapped = new ArrayList<>();
    Set<String> taken = new HashSet<>(Set.of(""));
    for (Field<T> field : fields) {
      Optional<Type> type = toIceberg(field.type(), shapes);
      if (type.isEmpty()) {
        return Optional.empty();
      }
      String name = field.name();
      while (!taken.add(name)) {
        name = (name.startsWith("$") ? name : "") + "$" + mapped.size();
      }
      mapped.add(new StructType.Field(name, type.get()));
    }
    return Optional.of(new StructType(mapped));
  }
}
