package dev.icebergudf.cli.translate.pattern;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.translate.pattern.RegexNode.Atom;
import dev.icebergudf.cli.translate.pattern.RegexNode.CharacterSet;
import dev.icebergudf.cli.translate.pattern.RegexNode.Literal;
import dev.icebergudf.cli.translate.pattern.RegexNode.NamedClass;
import dev.icebergudf.cli.translate.pattern.RegexNode.Range;

/** Under the flag {@code i}, Java folds the case of ASCII letters alone, and Joni of all. */
final class CaseFolding {
  /** Joni matches these with the Kelvin sign, the long s, the sharp s and the ligatures. */
  private static final String FOLDED_BEYOND_ASCII = "ksfKSF";

  private CaseFolding() {}

  /** Whether the flag gives an expression further matches in Joni. */
  static boolean differs(RegexNode root) {
    return RegexFacts.atoms(root).anyMatch(atom -> atom.flags().has('i') && differs(atom, false));
  }

  /** The ASCII letters of a literal or a range in their other case, as members of a set. */
  static String otherCase(Atom atom) {
    if (atom instanceof Range range) {
      return otherCase(range, 'a', 'z') + otherCase(range, 'A', 'Z');
    }
    return atom instanceof Literal literal
        ? otherCase(new Range(literal, literal, literal.flags()))
        : "";
  }

  private static String otherCase(Range range, char from, char to) {
    int first = Math.max(range.first().codePoint(), from);
    int last = Math.min(range.last().codePoint(), to);
    if (first > last) {
      return "";
    }
    return first == last ? swap(first) : swap(first) + "-" + swap(last);
  }

  private static String swap(int letter) {
    char c = (char) letter;
    return String.valueOf(Ascii.isLowerCase(c) ? Ascii.toUpperCase(c) : Ascii.toLowerCase(c));
  }

  private static boolean differs(Atom atom, boolean inSet) {
    if (atom instanceof CharacterSet set) {
      return set.members().stream().anyMatch(member -> differs(member, true));
    }
    if (atom instanceof NamedClass named) {
      return inSet && named.text().equals("\\w");
    }
    Range range =
        atom instanceof Literal literal ? new Range(literal, literal, atom.flags()) : (Range) atom;
    return range.last().codePoint() > Ascii.MAX
        || FOLDED_BEYOND_ASCII
            .chars()
            .anyMatch(c -> range.first().codePoint() <= c && c <= range.last().codePoint());
  }
}
