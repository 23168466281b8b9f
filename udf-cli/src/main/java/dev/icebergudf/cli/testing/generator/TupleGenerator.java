package dev.icebergudf.cli.testing.generator;

import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value for each of several types: a struct, or the arguments of a call. */
public record TupleGenerator(List<Generator> parts, List<Object> edgeCases) implements Generator {
  private static final int MAX_EDGE_CASES = 140;
  private static final int EDGE_CASES_TRIED = 3;

  private static List<Object> combine(List<Generator> parts) {
    List<@Nullable Object> ordinary = new ArrayList<>();
    parts.forEach(part -> ordinary.add(part.edgeCases().get(0)));
    Set<Object> all = new LinkedHashSet<>(List.of(ordinary));
    // Each part in turn takes NULL and then each of its edge cases, beside ordinary values.
    int longest = parts.stream().mapToInt(part -> part.edgeCases().size()).max().orElse(0);
    for (int rank = 0; rank < longest; rank++) {
      List<@Nullable Object> together = new ArrayList<>();
      for (int i = 0; i < parts.size(); i++) {
        List<Object> values = parts.get(i).edgeCases();
        together.add(rank == 0 ? null : values.get(rank % values.size()));
        all.add(with(ordinary, i, together.get(i)));
      }
      all.add(together);
    }
    return all.stream().limit(MAX_EDGE_CASES).toList();
  }

  public static Optional<TupleGenerator> of(List<Type> types, List<String> literals) {
    List<Generator> parts =
        types.stream().flatMap(type -> Generator.of(type, literals).stream()).toList();
    return parts.size() == types.size()
        ? Optional.of(new TupleGenerator(parts, combine(parts)))
        : Optional.empty();
  }

  /** Copies of the values, in each of which one has given way to a simpler one. */
  static List<Object> withOneShrunk(List<@Nullable Object> values, List<Generator> generators) {
    List<Object> copies = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      Generator generator = generators.get(i);
      List<Object> others =
          new ArrayList<>(generator.edgeCases().stream().limit(EDGE_CASES_TRIED).toList());
      if (value != null) {
        others.addAll(generator.shrink(value));
      }
      for (Object other : others) {
        copies.add(with(values, i, other));
      }
    }
    return copies;
  }

  /** A copy in which one place has another value. */
  private static List<@Nullable Object> with(
      List<@Nullable Object> values, int place, @Nullable Object value) {
    List<@Nullable Object> copy = new ArrayList<>(values);
    copy.set(place, value);
    return copy;
  }

  @Override
  public Object random(Random random) {
    List<@Nullable Object> values = new ArrayList<>();
    parts.forEach(part -> values.add(part.any(random)));
    return values;
  }

  @Override
  public List<Object> shrink(Object value) {
    return withOneShrunk(new ArrayList<>((List<?>) value), parts);
  }

  /** Different inputs, always the same for one seed. There are fewer if the types have no more. */
  public List<Input> generate(int count, long seed) {
    Random random = new Random(seed);
    return Stream.concat(
            edgeCases.stream(), Stream.generate(() -> random(random)).limit(count * 10L))
        .map(Input::of)
        .distinct()
        .limit(count)
        .toList();
  }

  /** Inputs that are like one but smaller, the smallest first. */
  public List<Input> smallerThan(Input input) {
    return shrink(input.values()).stream()
        .map(Input::of)
        .distinct()
        .filter(other -> other.size() < input.size())
        .sorted(Input.SMALLEST_FIRST)
        .toList();
  }
}
