package dev.icebergudf.cli.testing.inputs;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ways to make a sequence smaller. */
final class Shrinking {
  private static final int LANDMARKS_TRIED = 3;

  private Shrinking() {}

  /** The halves, the shortest stretches, and what is left without each item. */
  static <T extends @Nullable Object> List<List<T>> parts(List<T> items) {
    int size = items.size();
    Set<List<T>> parts =
        new LinkedHashSet<>(List.of(items.subList(0, size / 2), items.subList(size / 2, size)));
    for (int i = 0; i < size; i++) {
      parts.add(items.subList(i, i + 1));
      parts.add(items.subList(i, Math.min(size, i + 2)));
      parts.add(items.subList(0, i));
      parts.add(items.subList(i, size));
      List<T> rest = new ArrayList<>(items);
      rest.remove(i);
      parts.add(rest);
    }
    return List.copyOf(parts);
  }

  /** Copies of the values, in each of which one has given way to a simpler one. */
  static List<Object> withOneSimpler(List<@Nullable Object> values, List<Domain> domains) {
    List<Object> copies = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      Domain domain = domains.get(i);
      List<Object> others =
          new ArrayList<>(domain.landmarks().stream().limit(LANDMARKS_TRIED).toList());
      if (value != null) {
        others.addAll(domain.simpler(value));
      }
      for (Object other : others) {
        copies.add(Tuples.with(values, i, other));
      }
    }
    return copies;
  }
}
