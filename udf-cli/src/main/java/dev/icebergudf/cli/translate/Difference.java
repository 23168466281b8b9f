package dev.icebergudf.cli.translate;

import static dev.icebergudf.cli.translate.sql.Expressions.name;

import com.google.common.base.Ascii;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The ways in which a translation may differ from its original, where no exact rewrite exists. An
 * author accepts each by its name, and it then excuses only the calls on which it can show.
 */
public enum Difference {
  UNICODE_CASE(
      "Spark changes the case of a few letters by their context or into several, as `ß` into `SS`. Trino maps each letter to one.",
      call -> call.hasCharacter(Difference::hasSpecialCasing)),
  NAN_ORDER(
      "In Spark, NaN equals itself and is greater than any number. In Trino, a comparison with it is false.",
      call -> call.has(Double.class, number -> !Double.isFinite(number))),
  EMPTY_MATCH(
      "After an empty match of a regular expression, Spark steps over half of a character such as an emoji, and Trino over all of it.",
      call -> call.hasCharacter(Character::isSupplementaryCodePoint));

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // The predicates hold no state.
  private final Predicate<Mismatch> canShow;

  Difference(String description, Predicate<Mismatch> canShow) {
    this.description = description;
    this.canShow = canShow;
  }

  /** Takes a name as {@link #toString} gives it. */
  public static Optional<Difference> named(String name) {
    return Stream.of(values()).filter(each -> each.toString().equals(name)).findFirst();
  }

  /** Whole sentences, with code in backticks. */
  public String description() {
    return description;
  }

  /** Whether this difference can be the cause of a mismatch. */
  public boolean excuses(Mismatch mismatch) {
    return canShow.test(mismatch);
  }

  /** Its name in a source and on the command line, such as {@code unicode-case}. */
  @Override
  public String toString() {
    return Ascii.toLowerCase(name()).replace('_', '-');
  }

  private static boolean hasSpecialCasing(int letter) {
    String text = Character.toString(letter);
    return letter == 'Σ'
        || !text.toUpperCase(Locale.ROOT).equals(Character.toString(Character.toUpperCase(letter)))
        || !text.toLowerCase(Locale.ROOT).equals(Character.toString(Character.toLowerCase(letter)));
  }
}
