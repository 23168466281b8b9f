package dev.icebergudf.engine;

import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Turns Iceberg's types into an engine's. The engine says what each kind of type becomes, and the
 * walk over nested types is done here. An empty result means that the engine has no such type.
 *
 * @param <T> an engine's type, or its spelling
 */
public abstract class TypeMapping<T> {
  /** A field of a struct, with the engine's type. */
  public record Field<T>(String name, T type) {}

  protected abstract Optional<T> primitive(PrimitiveType type);

  protected abstract T decimal(DecimalType type);

  protected abstract T list(T element);

  protected abstract Optional<T> map(T key, T value);

  protected abstract Optional<T> struct(List<Field<T>> fields);

  /** Takes a geometry or a geography. */
  protected Optional<T> geospatial(Type type) {
    return Optional.empty();
  }

  /** No engine has a binary of fixed length, so {@code fixed[n]} becomes what binary does. */
  public final Optional<T> toEngine(Type type) {
    if (type instanceof PrimitiveType primitive) {
      return primitive(primitive);
    }
    if (type instanceof DecimalType decimal) {
      return Optional.of(decimal(decimal));
    }
    if (type instanceof FixedType) {
      return primitive(PrimitiveType.BINARY);
    }
    if (type instanceof ListType list) {
      return toEngine(list.element()).map(this::list);
    }
    if (type instanceof MapType map) {
      return toEngine(map.key())
          .flatMap(key -> toEngine(map.value()).flatMap(value -> map(key, value)));
    }
    return type instanceof StructType struct ? toEngine(struct.fields()) : geospatial(type);
  }

  private Optional<T> toEngine(List<StructType.Field> fields) {
    List<Field<T>> mapped = new ArrayList<>();
    for (StructType.Field field : fields) {
      Optional<T> type = toEngine(field.type());
      if (type.isEmpty()) {
        return Optional.empty();
      }
      mapped.add(new Field<>(field.name(), type.get()));
    }
    return struct(mapped);
  }
}
