package dev.icebergudf.cli.translate.pattern;

import dev.icebergudf.cli.translate.pattern.RegexNode.Alternatives;
import dev.icebergudf.cli.translate.pattern.RegexNode.Anchor;
import dev.icebergudf.cli.translate.pattern.RegexNode.NamedClass;
import java.util.Locale;
import java.util.Map;

/** Writes a regular expression of Trino's for Spark. */
final class JavaRegexWriter extends RegexWriter {
  /** Joni's POSIX classes hold all of Unicode, and Java's only ASCII. */
  private static final Map<String, String> POSIX_CLASSES =
      Map.of(
          "alpha", "IsAlphabetic",
          "alnum", "IsAlnum",
          "digit", "Nd",
          "punct", "P",
          "upper", "IsUppercase",
          "lower", "IsLowercase",
          "space", "IsWhite_Space",
          "cntrl", "Cc");

  private final boolean foldsUnicode;
  private boolean readsLineEnds;

  JavaRegexWriter(Alternatives root) {
    super(root);
    foldsUnicode = CaseFolding.differs(root);
    // The flag u comes near. It does not match one character with two, as Joni does for a sharp s.
    differsBeyondAscii = foldsUnicode;
  }

  /** Only a line feed ends a line in Joni, which is what the flag {@code d} says to Java. */
  @Override
  String pattern() {
    String pattern = super.pattern();
    return readsLineEnds ? "(?d)" + pattern : pattern;
  }

  @Override
  String anchor(Anchor anchor) {
    String text = anchor.text();
    if (text.equalsIgnoreCase("\\b")) {
      // Without this flag, what Java takes for a word's character depends on its release.
      differsBeyondAscii = true;
      return "(?U:" + text + ")";
    }
    boolean startsLine = text.equals("^") && anchor.flags().has('m');
    readsLineEnds |= startsLine || text.equals("$") || text.equals("\\Z");
    // Java finds no line in an empty text.
    return startsLine && RegexFacts.canMatchEmpty(root) ? "(?:\\A|^)" : text;
  }

  @Override
  String namedClass(NamedClass named, boolean inSet) {
    if (!named.isProperty()) {
      readsLineEnds |= named.text().equals(".") && !named.flags().has('s');
      return named.text();
    }
    String name = named.property().toLowerCase(Locale.ROOT);
    String opening = named.isNegated() ? "\\P{" : "\\p{";
    if (name.equals("ascii") || name.equals("xdigit")) {
      return opening + (name.equals("ascii") ? "ASCII}" : "XDigit}");
    }
    if (POSIX_CLASSES.containsKey(name)) {
      differsBeyondAscii = true;
      return opening + POSIX_CLASSES.get(name) + "}";
    }
    return category(named);
  }

  @Override
  String flags(String text) {
    return foldsUnicode ? text.replace("i", "iu") : text;
  }
}
