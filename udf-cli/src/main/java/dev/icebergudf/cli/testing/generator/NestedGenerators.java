package dev.icebergudf.cli.testing.generator;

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
final class NestedGenerators {
  private NestedGenerators() {}

  static Optional<Generator> of(Type type, Hints hints) {
    if (type instanceof ListType list) {
      return Generator.of(list.element(), hints).map(Sequences::of);
    }
    if (type instanceof MapType map) {
      return TupleGenerator.of(List.of(map.key(), map.value()), hints)
          .map(entries -> new Mappings(Sequences.of(entries)));
    }
    return type instanceof StructType struct && !struct.fields().isEmpty()
        ? TupleGenerator.of(struct.fields().stream().map(StructType.Field::type).toList(), hints)
            .map(Generator.class::cast)
        : Optional.empty();
  }

  private record Sequences(Generator element, List<Object> edgeCases) implements Generator {
    static Generator of(Generator element) {
      List<Object> edgeCases = new ArrayList<>();
      List<Object> values = element.edgeCases();
      Object first = values.get(0);
      edgeCases.add(values.subList(0, Math.min(3, values.size())));
      edgeCases.addAll(
          List.of(
              List.of(),
              Arrays.asList((Object) null),
              Arrays.asList(first, null),
              List.of(first, first)));
      values.forEach(value -> edgeCases.add(List.of(value)));
      return new Sequences(element, edgeCases);
    }

    /** Lists of lists are kept short, or a deep type would have huge values. */
    @Override
    public Object random(Random random) {
      int longest = Input.isNested(element.edgeCases().get(0)) ? 2 : 5;
      return Stream.generate(() -> element.any(random)).limit(random.nextInt(longest + 1)).toList();
    }

    @Override
    public List<Object> shrink(Object value) {
      List<@Nullable Object> items = new ArrayList<>((List<?>) value);
      List<Object> simpler = new ArrayList<>(Generator.parts(items));
      simpler.addAll(
          TupleGenerator.withOneShrunk(items, Collections.nCopies(items.size(), element)));
      return simpler;
    }
  }

  /** A map is a list of entries, without null or repeated keys. */
  private record Mappings(Generator entries, List<Object> edgeCases) implements Generator {
    Mappings(Generator entries) {
      this(entries, entries.edgeCases().stream().map(Mappings::toMap).distinct().toList());
    }

    @Override
    public Object random(Random random) {
      return toMap(entries.random(random));
    }

    @Override
    public List<Object> shrink(Object value) {
      Object list =
          ((Map<?, ?>) value)
              .entrySet().stream()
                  .map(entry -> Arrays.<@Nullable Object>asList(entry.getKey(), entry.getValue()))
                  .toList();
      return entries.shrink(list).stream().map(Mappings::toMap).toList();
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
