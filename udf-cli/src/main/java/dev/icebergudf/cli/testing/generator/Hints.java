package dev.icebergudf.cli.testing.generator;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What the SQL in and around a function says of the values that are worth trying.
 *
 * @param literals the texts of its constants
 * @param words its other words in lower case, such as the names of functions and types
 */
public record Hints(List<String> literals, Set<String> words) {
  /** Whether a regular expression matches all of some word. */
  boolean hasWord(String regex) {
    return words.stream().anyMatch(Pattern.compile(regex).asMatchPredicate());
  }

  /** The words within the constants, which may be keys or names of fields. */
  List<String> keys() {
    Pattern word = Pattern.compile("[A-Za-z_][\\w-]*");
    return literals.stream()
        .flatMap(text -> word.matcher(text).results())
        .map(MatchResult::group)
        .distinct()
        .toList();
  }
}
