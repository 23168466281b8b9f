package dev.icebergudf.cache;

import dev.icebergudf.catalog.AmbiguousNameException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Matches names, given as lists of levels, in any letter case. */
final class LetterCase {
  private LetterCase() {}

  static boolean matches(List<String> left, List<String> right) {
    return left.size() == right.size()
        && IntStream.range(0, left.size()).allMatch(i -> matches(left.get(i), right.get(i)));
  }

  /** The exact name among its matches, else the only match. */
  static Optional<List<String>> choose(List<String> name, List<List<String>> matches) {
    if (matches.contains(name)) {
      return Optional.of(name);
    }
    if (matches.size() > 1) {
      throw new AmbiguousNameException(name, matches);
    }
    return matches.stream().findFirst();
  }

  /** Trino hands over names in lower case, which for a dotted capital I is a longer string. */
  static boolean matches(String left, String right) {
    return left.equalsIgnoreCase(right)
        || left.toLowerCase(Locale.ROOT).equals(right.toLowerCase(Locale.ROOT));
  }
}
