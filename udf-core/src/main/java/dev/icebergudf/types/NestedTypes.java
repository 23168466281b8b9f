package dev.icebergudf.types;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Walks over the lists, maps and structs of a type. */
public final class NestedTypes {
  private NestedTypes() {}

  /** The element of a list, the key and the value of a map, or the fields of a struct. */
  public static List<Type> partsOf(Type type) {
    if (type instanceof ListType list) {
      return List.of(list.element());
    }
    if (type instanceof MapType map) {
      return List.of(map.key(), map.value());
    }
    return type instanceof StructType struct
        ? struct.fields().stream().map(StructType.Field::type).toList()
        : List.of();
  }

  /** Whether a type, or a part of it at any depth, passes a test. */
  public static boolean contains(Type type, Predicate<Type> test) {
    return test.test(type) || partsOf(type).stream().anyMatch(part -> contains(part, test));
  }

  /** The type in which some types that have no parts are replaced, at any depth. */
  public static Type replace(Type type, Map<Type, Type> replacements) {
    if (type instanceof ListType list) {
      return new ListType(replace(list.element(), replacements));
    }
    if (type instanceof MapType map) {
      return new MapType(replace(map.key(), replacements), replace(map.value(), replacements));
    }
    if (type instanceof StructType struct) {
      return new StructType(
          struct.fields().stream()
              .map(field -> new StructType.Field(field.name(), replace(field.type(), replacements)))
              .toList());
    }
    return replacements.getOrDefault(type, type);
  }
}
