package dev.icebergudf.engine;

import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The Iceberg types of an engine's nested values. One is empty if that of any part is. */
public final class ValueTypes {
  private ValueTypes() {}

  public static Optional<Type> map(Optional<Type> keys, Optional<Type> values) {
    return keys.flatMap(key -> values.map(value -> new MapType(key, value)));
  }

  /** A field with no name, or with that of an earlier one, gets a name that matches nothing. */
  public static <F> Optional<Type> struct(
      List<F> fields, Function<F, String> nameOf, Function<F, Optional<Type>> typeOf) {
    List<StructType.Field> mapped = new ArrayList<>();
    Set<String> taken = new HashSet<>(Set.of(""));
    for (F field : fields) {
      Optional<Type> type = typeOf.apply(field);
      if (type.isEmpty()) {
        return Optional.empty();
      }
      String name = nameOf.apply(field);
      while (!taken.add(name)) {
        name = (name.startsWith("$") ? name : "") + "$" + mapped.size();
      }
      mapped.add(new StructType.Field(name, type.get()));
    }
    return Optional.of(new StructType(mapped));
  }
}
