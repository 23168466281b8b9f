package dev.icebergudf.cli.testing.inputs;

import dev.icebergudf.types.DecimalType;
import dev.icebergudf.types.FixedType;
import dev.icebergudf.types.PrimitiveType;
import dev.icebergudf.types.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values of one type, other than NULL. They have the forms of {@link Result.Rows}, but that a
 * timestamp is always a {@code LocalDateTime} in UTC.
 */
interface Domain {
  /**
   * Its edges, and what the literals suggest. The most telling come first, an ordinary one first of
   * all.
   */
  List<Object> landmarks();

  Object random(Random random);

  /** Values to try in place of one, to find a smaller call that still shows a difference. */
  default List<Object> simpler(Object value) {
    return List.of();
  }

  /** Mostly a landmark or a random value, and now and then NULL. */
  default @Nullable Object any(Random random) {
    int choice = random.nextInt(20);
    if (choice == 0) {
      return null;
    }
    return choice < 10 ? pick(landmarks(), random) : random(random);
  }

  /**
   * Gives nothing for a type that one of the engines lacks or has no literals for.
   *
   * @param literals the texts of the constants in and around the function
   */
  static Optional<Domain> of(Type type, List<String> literals) {
    if (type instanceof PrimitiveType primitive) {
      return Optional.ofNullable(
          switch (primitive) {
            case BOOLEAN -> new Choices(List.of(true, false));
            case INT -> Numbers.integers(Integer.MAX_VALUE, literals);
            case LONG -> Numbers.integers(Long.MAX_VALUE, literals);
            case FLOAT -> Numbers.floats(literals);
            case DOUBLE -> Numbers.doubles(literals);
            case STRING -> new Texts(literals);
            case DATE -> new Times(false, literals);
            case TIMESTAMP, TIMESTAMPTZ -> new Times(true, literals);
            case UUID -> Bytes.uuids(literals);
            case BINARY -> Bytes.ofAnyLength(literals);
            case TIME, TIMESTAMP_NS, TIMESTAMPTZ_NS, VARIANT, UNKNOWN -> null;
          });
    }
    if (type instanceof DecimalType decimal) {
      return Optional.of(Numbers.decimals(decimal, literals));
    }
    return type instanceof FixedType fixed
        ? Bytes.ofLength(fixed.length())
        : Nested.of(type, literals);
  }

  static <T> T pick(List<T> values, Random random) {
    return values.get(random.nextInt(values.size()));
  }

  /** Takes from each in turn, so that a long list does not push the other out of a short run. */
  static List<Object> alternating(List<?> one, List<?> other) {
    Set<Object> values = new LinkedHashSet<>();
    for (int i = 0; i < Math.max(one.size(), other.size()); i++) {
      if (i < one.size()) {
        values.add(one.get(i));
      }
      if (i < other.size()) {
        values.add(other.get(i));
      }
    }
    return List.copyOf(values);
  }

  /** A type with few values. */
  record Choices(List<Object> landmarks) implements Domain {
    @Override
    public Object random(Random random) {
      return pick(landmarks, random);
    }
  }
}
