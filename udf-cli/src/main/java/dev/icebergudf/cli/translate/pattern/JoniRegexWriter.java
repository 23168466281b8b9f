package dev.icebergudf.cli.translate.pattern;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.translate.pattern.RegexNode.Alternatives;
import dev.icebergudf.cli.translate.pattern.RegexNode.Anchor;
import dev.icebergudf.cli.translate.pattern.RegexNode.Atom;
import dev.icebergudf.cli.translate.pattern.RegexNode.BackReference;
import dev.icebergudf.cli.translate.pattern.RegexNode.CharacterSet;
import dev.icebergudf.cli.translate.pattern.RegexNode.Literal;
import dev.icebergudf.cli.translate.pattern.RegexNode.NamedClass;
import java.util.Map;

/** Writes a regular expression of Spark's for Trino. */
final class JoniRegexWriter extends RegexWriter {
  /** What ends a line in Java, besides a line feed. In Joni nothing else does. */
  private static final String OTHER_LINE_ENDS = "\\r\\u0085\\u2028\\u2029";

  private static final String LINE_ENDS = "\\n" + OTHER_LINE_ENDS;

  /** Classes of Java's that Joni lacks, or takes to hold all of Unicode, as members of a set. */
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("\\h", " \\t\\u00a0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000"),
          Map.entry("\\v", "\\n-" + OTHER_LINE_ENDS),
          Map.entry("Alpha", "a-zA-Z"),
          Map.entry("Alnum", "a-zA-Z0-9"),
          Map.entry("Digit", "0-9"),
          Map.entry("XDigit", "0-9a-fA-F"),
          Map.entry("Upper", "A-Z"),
          Map.entry("Lower", "a-z"),
          Map.entry("Punct", "!-/:-@\\[-`{-~"),
          Map.entry("Graph", "!-~"),
          Map.entry("Print", " -~"),
          Map.entry("Blank", " \\t"),
          Map.entry("Space", "\\s"),
          Map.entry("Cntrl", "\\x00-\\x1f\\x7f"),
          Map.entry("ASCII", "\\x00-\\x7f"));

  /** Whether each letter is written in both cases, in place of the flag {@code i}. */
  private final boolean spellsCases;

  /** Whether an anchor may be tried between a carriage return and a line feed. */
  private final boolean splitsLineEnds;

  JoniRegexWriter(Alternatives root) {
    super(root);
    boolean foldsUnicode =
        RegexFacts.atoms(root).anyMatch(atom -> atom.flags().has('i') && atom.flags().has('u'));
    boolean differs = CaseFolding.differs(root);
    spellsCases = differs && !foldsUnicode && root.all().noneMatch(BackReference.class::isInstance);
    differsBeyondAscii = foldsUnicode || (differs && !spellsCases);
    splitsLineEnds =
        RegexFacts.canMatchEmpty(root)
            || RegexFacts.atoms(root).anyMatch(RegexFacts::canMatchLineEnd);
  }

  @Override
  String anchor(Anchor anchor) {
    String text = anchor.text();
    boolean isMultiline = anchor.flags().has('m');
    differsBeyondAscii |= text.equalsIgnoreCase("\\b");
    if (text.equals("^") && isMultiline) {
      return anchor.flags().has('d') ? "^(?!\\z)" : "(?<![^" + LINE_ENDS + "])(?!\\z|(?<=\\r)\\n)";
    }
    if (anchor.flags().has('d') || !(text.equals("$") || text.equals("\\Z"))) {
      return text;
    }
    String lineEnd =
        splitsLineEnds ? "(?<!\\r)\\n|[" + OTHER_LINE_ENDS + "]" : "[" + LINE_ENDS + "]";
    return text.equals("$") && isMultiline
        ? "(?=" + lineEnd + "|\\z)"
        : "(?=(?:\\r\\n|" + lineEnd + ")?\\z)";
  }

  @Override
  String atom(Atom atom, boolean inSet) {
    if (spellsCases && atom.flags().has('i') && !inSet) {
      if (atom instanceof CharacterSet set) {
        return bothCases(set);
      }
      if (atom instanceof Literal literal && !CaseFolding.otherCase(literal).isEmpty()) {
        return "[" + literal.text() + CaseFolding.otherCase(literal) + "]";
      }
    }
    return super.atom(atom, inSet);
  }

  @Override
  String namedClass(NamedClass named, boolean inSet) {
    if (named.text().equals(".")) {
      return named.flags().has('s') || named.flags().has('d') ? "." : "[^" + LINE_ENDS + "]";
    }
    String members = CLASSES.get(named.isProperty() ? named.property() : named.text());
    if (members == null) {
      return named.isProperty() ? category(named) : named.text();
    }
    return inSet && !named.isNegated() ? members : (named.isNegated() ? "[^" : "[") + members + "]";
  }

  @Override
  String flags(String text) {
    String kept =
        CharMatcher.anyOf(spellsCases ? "dui" : "du")
            .removeFrom(text)
            .replace("-)", ")")
            .replace("-:", ":");
    return kept.equals("(?)") ? "" : kept;
  }

  private String bothCases(CharacterSet set) {
    StringBuilder members = new StringBuilder(set.negated() ? "[^" : "[");
    for (Atom member : set.members()) {
      boolean isBareHyphen = member instanceof Literal literal && literal.text().equals("-");
      members.append(isBareHyphen ? "\\-" : atom(member, true));
    }
    return members + set.members().stream().map(CaseFolding::otherCase).collect(joining()) + "]";
  }
}
