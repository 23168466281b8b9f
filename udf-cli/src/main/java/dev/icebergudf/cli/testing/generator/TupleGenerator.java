package dev.icebergudf.cli.testing.generator;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.icebergudf.types.Type;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value for each of several types: a struct, or the arguments of a call. */
public record TupleGenerator(List<Generator> parts, List<Object> edgeCases) implements Generator {
  /** The share of the inputs that may be edge cases, which leaves room for random ones. */
  private static final double EDGE_SHARE = 0.7;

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
    return Generator.alternating(List.copyOf(all), pairsOfTimes(parts, ordinary));
  }

  /** Month arithmetic goes wrong between two month ends, so the first two times take such pairs. */
  private static List<Object> pairsOfTimes(List<Generator> parts, List<@Nullable Object> ordinary) {
    int[] places =
        IntStream.range(0, parts.size())
            .filter(i -> parts.get(i) instanceof TimeGenerator)
            .toArray();
    List<Object> tuples = new ArrayList<>();
    if (places.length > 1) {
      for (List<LocalDateTime> pair : TimeGenerator.pairs()) {
        List<@Nullable Object> tuple = new ArrayList<>(ordinary);
        for (int i = 0; i < 2; i++) {
          tuple.set(places[i], ((TimeGenerator) parts.get(places[i])).valueOf(pair.get(i)));
        }
        tuples.add(tuple);
      }
    }
    return tuples;
  }

  public static Optional<TupleGenerator> of(List<Type> types, Hints hints) {
    Map<Type, Optional<Generator>> byType = Maps.toMap(types, type -> Generator.of(type, hints));
    List<Generator> parts =
        types.stream().flatMap(type -> requireNonNull(byType.get(type)).stream()).toList();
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
    for (Generator part : parts) {
      // Equal generators stand for one type.
      int first = parts.indexOf(part);
      Object earlier = first < values.size() ? values.get(first) : null;
      values.add(
          earlier != null && random.nextInt(4) == 0
              ? part.near(earlier, random)
              : part.any(random));
    }
    return values;
  }

  @Override
  public List<Object> shrink(Object value) {
    return withOneShrunk(new ArrayList<>((List<?>) value), parts);
  }

  /**
   * Different inputs, the same for one seed. There are some to spare, if the types have more.
   *
   * @param count how many will be used, of which the edge cases are the first
   */
  public Stream<Input> generate(int count, long seed) {
    Random random = new Random(seed);
    return Stream.concat(
            edgeCases.stream().limit(Math.round(count * EDGE_SHARE)),
            Stream.generate(() -> random(random)).limit(count * 50L))
        .map(Input::of)
        .distinct();
  }

  /** The input for some constants. An ordinary value stands in for each that is null or unfit. */
  public Input nearest(List<@Nullable Object> constants) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Generator part = parts.get(i);
      values.add(
          Optional.ofNullable(constants.get(i))
              .flatMap(part::valueLike)
              .orElse(part.edgeCases().get(0)));
    }
    return new Input(values);
  }

  /** The values that some constants have as the argument at a place. */
  public List<Object> valuesLike(int place, Collection<?> constants) {
    return constants.stream()
        .flatMap(each -> parts.get(place).valueLike(each).stream())
        .distinct()
        .toList();
  }

  /**
   * Inputs in which one argument is one of some constants. The others are first those of the given
   * inputs, and then random, since a condition on one argument may count only for some of the rest.
   */
  public List<Input> holding(List<String> constants, List<Input> others, int count, long seed) {
    Random random = new Random(seed);
    Iterator<Input> rests =
        Stream.concat(others.stream(), Stream.generate(() -> Input.of(random(random))))
            .limit(count)
            .iterator();
    Set<Input> inputs = new LinkedHashSet<>();
    while (rests.hasNext() && inputs.size() < count) {
      List<@Nullable Object> rest = rests.next().values();
      for (int i = 0; i < parts.size(); i++) {
        for (Object value : valuesLike(i, constants)) {
          inputs.add(new Input(with(rest, i, value)));
        }
      }
    }
    return inputs.stream().limit(count).toList();
  }

  /** Inputs that differ from one of some others in one argument. */
  public List<Input> around(List<Input> inputs, int count, long seed) {
    Random random = new Random(seed);
    return Stream.generate(() -> varied(Generator.pick(inputs, random).values(), random))
        .limit(inputs.isEmpty() || parts.isEmpty() ? 0 : count * 5L)
        .distinct()
        .limit(count)
        .toList();
  }

  private Input varied(List<@Nullable Object> values, Random random) {
    int place = random.nextInt(parts.size());
    Object value = values.get(place);
    Generator part = parts.get(place);
    return new Input(
        with(values, place, value == null ? part.random(random) : part.vary(value, random)));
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
