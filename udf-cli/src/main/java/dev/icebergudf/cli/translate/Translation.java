package dev.icebergudf.cli.translate;

import java.util.Set;
import java.util.SortedMap;

/** What a translator makes of a body. Lines are those of the body's own text, from 1. */
public sealed interface Translation {
  /**
   * A body that gives the original's answers, but for the named differences.
   *
   * @param differences each difference that the author must accept, with its first cause
   * @param rules the names of the rules that made it
   */
  record Translated(String sql, SortedMap<Difference, Cause> differences, Set<String> rules)
      implements Translation {}

  /**
   * A body that has no translation.
   *
   * @param reason the end of a sentence, such as {@code Trino has no such hash}
   */
  record Refused(Cause cause, String reason) implements Translation {
    public String message() {
      return cause + " cannot be translated: " + reason;
    }
  }

  /**
   * A part of the original.
   *
   * @param construct its name or the start of its text, such as {@code upper(name)}
   */
  record Cause(String construct, int line) {
    @Override
    public String toString() {
      return construct + " on line " + line;
    }
  }
}
