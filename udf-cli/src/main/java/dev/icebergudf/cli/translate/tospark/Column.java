package dev.icebergudf.cli.translate.tospark;

import dev.icebergudf.cli.translate.tospark.value.Value;
import dev.icebergudf.text.LetterCase;

/**
 * What a name can stand for: a column, a parameter or a lambda's variable.
 *
 * @param relation the name that qualifies it, or the empty one
 * @param name the empty one if it has none
 * @param value what is known of it. Its text is not used.
 */
record Column(String relation, String name, Value value) {
  boolean isNamed(String other) {
    return LetterCase.matches(name, other);
  }

  boolean isOf(String other) {
    return LetterCase.matches(relation, other);
  }
}
