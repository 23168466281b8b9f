package dev.icebergudf.cli.testing.inputs;

import dev.icebergudf.types.ListType;
import dev.icebergudf.types.MapType;
import dev.icebergudf.types.StructType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists, maps and structs, made of their parts' values. */
final class Nested {
  private Nested() {}

  static Optional<Domain> of(Type type, List<String> literals) {
    if (type instanceof ListType list) {
      return Domain.of(list.element(), literals).map(Sequences::new);
    }
    if (type instanceof MapType map) {
      return Tuples.of(List.of(map.key(), map.value()), literals)
          .map(entries -> new Mappings(new Sequences(entries)));
    }
    return type instanceof StructType struct && !struct.fields().isEmpty()
        ? Tuples.of(struct.fields().stream().map(StructType.Field::type).toList(), literals)
            .map(Domain.class::cast)
        : Optional.empty();
  }

  private static final class Sequences implements Domain {
    private final Domain element;
    private final List<Object> landmarks = new ArrayList<>();

    Sequences(Domain element) {
      this.element = element;
      List<Object> values = element.landmarks();
      Object first = values.get(0);
      landmarks.add(values.subList(0, Math.min(3, values.size())));
      landmarks.addAll(
          List.of(
              List.of(),
              Arrays.asList((Object) null),
              Arrays.asList(first, null),
              List.of(first, first)));
      values.forEach(value -> landmarks.add(List.of(value)));
    }

    @Override
    public List<Object> landmarks() {
      return landmarks;
    }

    /** Lists of lists are kept short, or a deep type would have huge values. */
    @Override
    public Object random(Random random) {
      int longest = Input.isNested(element.landmarks().get(0)) ? 2 : 5;
      return Stream.generate(() -> element.any(random)).limit(random.nextInt(longest + 1)).toList();
    }

    @Override
    public List<Object> simpler(Object value) {
      List<@Nullable Object> items = new ArrayList<>((List<?>) value);
      List<Object> simpler = new ArrayList<>(Shrinking.parts(items));
      simpler.addAll(Shrinking.withOneSimpler(items, Collections.nCopies(items.size(), element)));
      return simpler;
    }
  }

  /** A map is a list of entries, without null or repeated keys. */
  private static final class Mappings implements Domain {
    private final Domain entries;
    private final List<Object> landmarks;

    Mappings(Domain entries) {
      this.entries = entries;
      landmarks = entries.landmarks().stream().map(Mappings::toMap).distinct().toList();
    }

    @Override
    public List<Object> landmarks() {
      return landmarks;
    }

    @Override
    public Object random(Random random) {
      return toMap(entries.random(random));
    }

    @Override
    public List<Object> simpler(Object value) {
      Object list =
          ((Map<?, ?>) value)
              .entrySet().stream()
                  .map(entry -> Arrays.<@Nullable Object>asList(entry.getKey(), entry.getValue()))
                  .toList();
      return entries.simpler(list).stream().map(Mappings::toMap).toList();
    }

    private static Object toMap(Object entries) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      for (Object each : (List<?>) entries) {
        if (each instanceof List<?> entry && !holdsNull(entry.get(0))) {
          map.put(entry.get(0), entry.get(1));
        }
      }
      return map;
    }

    /** Trino takes no key with a NULL anywhere in it. */
    private static boolean holdsNull(@Nullable Object key) {
      return key == null
          || (key instanceof List<?> parts && parts.stream().anyMatch(Mappings::holdsNull));
    }
  }
}
