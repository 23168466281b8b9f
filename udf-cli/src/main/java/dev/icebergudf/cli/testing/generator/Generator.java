package dev.icebergudf.cli.testing.generator;

import static dev.icebergudf.types.PrimitiveType.BOOLEAN;

import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates the values of one type, other than NULL. They have the forms of {@link Result.Rows},
 * except that a timestamp is always a {@code LocalDateTime} in UTC.
 */
interface Generator {
  /**
   * The type's edges, and values that the function's literals suggest. The first is an ordinary
   * value, and the others are in the order of how likely they are to find a fault.
   */
  List<Object> edgeCases();

  Object random(Random random);

  /** A value that is often meaningful beside another argument of the type, such as an equal one. */
  default Object near(Object value, Random random) {
    return value;
  }

  /** The value of this type for a cell of a table, or for the text of a literal, if it has one. */
  default Optional<Object> valueLike(Object constant) {
    return Optional.empty();
  }

  /** Another value, which a function that has an answer for this one may have an answer for too. */
  default Object vary(Object value, Random random) {
    return random.nextBoolean() ? near(value, random) : random(random);
  }

  /** Values to try in place of one, to find a smaller call that still shows a difference. */
  default List<Object> shrink(Object value) {
    return List.of();
  }

  /** Mostly an edge case or a random value, and now and then NULL. */
  default @Nullable Object any(Random random) {
    int choice = random.nextInt(20);
    if (choice == 0) {
      return null;
    }
    return choice < 10 ? pick(edgeCases(), random) : random(random);
  }

  /** Gives nothing for a type that one of the engines lacks or has no literals for. */
  static Optional<Generator> of(Type type, Hints hints) {
    List<String> literals = hints.literals();
    if (type instanceof PrimitiveType primitive) {
      return Optional.ofNullable(
          switch (primitive) {
            case BOOLEAN -> new Choices(List.of(true, false));
            case INT -> NumberGenerator.integers(Integer.MAX_VALUE, literals);
            case LONG -> NumberGenerator.integers(Long.MAX_VALUE, literals);
            case FLOAT -> NumberGenerator.floats(literals);
            case DOUBLE -> NumberGenerator.doubles(literals);
            case STRING -> TextGenerator.of(hints);
            case DATE -> TimeGenerator.of(false, literals);
            case TIMESTAMP, TIMESTAMPTZ -> TimeGenerator.of(true, literals);
            case UUID -> BinaryGenerator.uuids(literals);
            case BINARY -> BinaryGenerator.ofAnyLength(literals);
            case TIME, TIMESTAMP_NS, TIMESTAMPTZ_NS, VARIANT, UNKNOWN -> null;
          });
    }
    if (type instanceof DecimalType decimal) {
      return Optional.of(NumberGenerator.decimals(decimal, literals));
    }
    return type instanceof FixedType fixed
        ? BinaryGenerator.ofLength(fixed.length())
        : NestedGenerators.of(type, hints);
  }

  static <T> T pick(List<T> values, Random random) {
    return values.get(random.nextInt(values.size()));
  }

  /**
   * Smaller parts of a sequence: the halves, the shortest stretches, and what is left without each
   * item.
   */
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

  /** Takes from each in turn, so that a long list does not push another out of a short run. */
  static List<Object> alternating(List<?>... lists) {
    Set<Object> values = new LinkedHashSet<>();
    int longest = Stream.of(lists).mapToInt(List::size).max().orElse(0);
    for (int i = 0; i < longest; i++) {
      for (List<?> list : lists) {
        if (i < list.size()) {
          values.add(list.get(i));
        }
      }
    }
    return List.copyOf(values);
  }

  /** A type with few values. */
  record Choices(List<Object> edgeCases) implements Generator {
    @Override
    public Object random(Random random) {
      return pick(edgeCases, random);
    }

    @Override
    public Optional<Object> valueLike(Object constant) {
      return edgeCases.stream()
          .filter(each -> each.toString().equalsIgnoreCase(constant.toString()))
          .findFirst();
    }
  }
}
