package dev.icebergudf.cli.translate;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import dev.icebergudf.sandbox.result.Result;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call on which an original and its translation disagree. Values have the forms of {@link
 * Result.Rows}.
 *
 * @param original the original's value or list of rows, or its {@link Result.Failure}
 * @param translation the same of the translation
 */
public record Disagreement(
    List<? extends @Nullable Object> arguments,
    @Nullable Object original,
    @Nullable Object translation) {
  boolean onlyOneFails() {
    return (original instanceof Result.Failure) != (translation instanceof Result.Failure);
  }

  boolean neitherFails() {
    return !(original instanceof Result.Failure || translation instanceof Result.Failure);
  }

  boolean bothAre(Class<?> kind) {
    return kind.isInstance(original) && kind.isInstance(translation);
  }

  /** Whether the answers are made of the same values and characters. */
  boolean differsOnlyInOrder() {
    return neitherFails() && parts(original).equals(parts(translation));
  }

  /** Whether both answers are null, or neither is and they have as many rows or elements. */
  boolean hasAnswersOfOneSize() {
    return neitherFails() && sizeOf(original) == sizeOf(translation);
  }

  /** Whether an argument or an answer holds such a value, at any depth. */
  <T> boolean has(Class<T> kind, Predicate<T> test) {
    return Stream.of(arguments, original, translation)
        .flatMap(Disagreement::leaves)
        .filter(kind::isInstance)
        .map(kind::cast)
        .anyMatch(test);
  }

  /**
   * Whether some number is larger in size than a limit, or some text has as many digits in a row.
   */
  boolean hasNumberPast(int limit) {
    return has(Number.class, number -> !(Math.abs(number.doubleValue()) <= limit))
        || hasText("\\d{" + String.valueOf(limit).length() + "}");
  }

  boolean hasText(Predicate<String> test) {
    return has(String.class, test);
  }

  /** Whether a regular expression is found in some text. */
  boolean hasText(String regex) {
    return hasText(Pattern.compile(regex).asPredicate());
  }

  /** Tests each date, local time and instant. An instant is read in UTC. */
  boolean hasTime(Predicate<LocalDateTime> test) {
    return has(LocalDateTime.class, test)
        || has(LocalDate.class, date -> test.test(date.atStartOfDay()))
        || has(Instant.class, time -> test.test(LocalDateTime.ofInstant(time, ZoneOffset.UTC)));
  }

  boolean hasCharacter(IntPredicate test) {
    return hasText(text -> text.codePoints().anyMatch(test));
  }

  /** Whether an argument is null, or a null is in a collection among the arguments or answers. */
  boolean hasNestedNull() {
    return Stream.of(arguments, original, translation).anyMatch(Disagreement::holdsNull);
  }

  private static Multiset<Object> parts(@Nullable Object answer) {
    return leaves(answer)
        .flatMap(leaf -> leaf instanceof String text ? text.chars().boxed() : Stream.of(leaf))
        .collect(ImmutableMultiset.toImmutableMultiset());
  }

  private static int sizeOf(@Nullable Object answer) {
    return answer instanceof Collection<?> items ? items.size() : answer == null ? -1 : 1;
  }

  private static boolean holdsNull(@Nullable Object value) {
    return value instanceof Collection<?> items
        ? items.stream().anyMatch(item -> item == null || holdsNull(item))
        : value instanceof Map<?, ?> map && holdsNull(map.values());
  }

  private static Stream<Object> leaves(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().flatMap(Disagreement::leaves);
    }
    return value instanceof Map<?, ?> map
        ? Stream.concat(leaves(map.keySet()), leaves(map.values()))
        : Stream.ofNullable(value);
  }
}
