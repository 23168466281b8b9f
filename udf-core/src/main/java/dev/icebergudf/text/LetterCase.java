package dev.icebergudf.text;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * When two names differ only in letter case. Trino puts names in lower case and Spark compares them
 * with {@link String#equalsIgnoreCase}, and names are alike here if they are in either engine.
 */
public final class LetterCase {
  /** Holds two names equal if they differ at most in letter case. */
  public static final Comparator<String> IGNORED = Comparator.comparing(LetterCase::fold);

  private LetterCase() {}

  /** A key that a name shares with all that differ from it only in letter case. */
  public static String fold(String name) {
    if (CharMatcher.ascii().matchesAllOf(name)) {
      return Ascii.toLowerCase(name);
    }
    // The lower case of a dotted capital I is an i with a combining dot, and Spark takes it for i.
    return name.toLowerCase(Locale.ROOT)
        .codePoints()
        .map(letter -> Character.toLowerCase(Character.toUpperCase(letter)))
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString()
        .replace("i\u0307", "i");
  }

  public static boolean matches(String one, String other) {
    return fold(one).equals(fold(other));
  }

  /** Compares names of several levels. */
  public static boolean matches(List<String> one, List<String> other) {
    return Lists.transform(one, LetterCase::fold).equals(Lists.transform(other, LetterCase::fold));
  }
}
