package dev.icebergudf.cli.testing.inputs;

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
final class Tuples implements Domain {
  private static final int MOST_LANDMARKS = 140;

  private final List<Domain> parts;
  private final List<Object> landmarks;

  private Tuples(List<Domain> parts) {
    this.parts = parts;
    List<@Nullable Object> ordinary = new ArrayList<>();
    parts.forEach(part -> ordinary.add(part.landmarks().get(0)));
    Set<Object> all = new LinkedHashSet<>(List.of(ordinary));
    // Each part in turn takes NULL and then each of its landmarks, beside ordinary values.
    int longest = parts.stream().mapToInt(part -> part.landmarks().size()).max().orElse(0);
    for (int rank = 0; rank < longest; rank++) {
      List<@Nullable Object> together = new ArrayList<>();
      for (int i = 0; i < parts.size(); i++) {
        List<Object> values = parts.get(i).landmarks();
        together.add(rank == 0 ? null : values.get(rank % values.size()));
        all.add(with(ordinary, i, together.get(i)));
      }
      all.add(together);
    }
    landmarks = all.stream().limit(MOST_LANDMARKS).toList();
  }

  static Optional<Tuples> of(List<Type> types, List<String> literals) {
    List<Domain> parts =
        types.stream().flatMap(type -> Domain.of(type, literals).stream()).toList();
    return parts.size() == types.size() ? Optional.of(new Tuples(parts)) : Optional.empty();
  }

  /** A copy in which one place has another value. */
  static List<@Nullable Object> with(
      List<@Nullable Object> values, int place, @Nullable Object value) {
    List<@Nullable Object> copy = new ArrayList<>(values);
    copy.set(place, value);
    return copy;
  }

  @Override
  public List<Object> landmarks() {
    return landmarks;
  }

  @Override
  public Object random(Random random) {
    List<@Nullable Object> values = new ArrayList<>();
    parts.forEach(part -> values.add(part.any(random)));
    return values;
  }

  @Override
  public List<Object> simpler(Object value) {
    return Shrinking.withOneSimpler(new ArrayList<>((List<?>) value), parts);
  }

  /** Different inputs, always the same for one seed. There are fewer if the types have no more. */
  List<Input> generate(int count, long seed) {
    Random random = new Random(seed);
    return Stream.concat(
            landmarks.stream(), Stream.generate(() -> random(random)).limit(count * 10L))
        .map(Input::of)
        .distinct()
        .limit(count)
        .toList();
  }
}
