package dev.icebergudf.cli.translate.pattern;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.cli.translate.pattern.RegexNode.Alternatives;
import dev.icebergudf.cli.translate.pattern.RegexNode.Anchor;
import dev.icebergudf.cli.translate.pattern.RegexNode.Atom;
import dev.icebergudf.cli.translate.pattern.RegexNode.BackReference;
import dev.icebergudf.cli.translate.pattern.RegexNode.CharacterSet;
import dev.icebergudf.cli.translate.pattern.RegexNode.FlagChange;
import dev.icebergudf.cli.translate.pattern.RegexNode.Group;
import dev.icebergudf.cli.translate.pattern.RegexNode.Literal;
import dev.icebergudf.cli.translate.pattern.RegexNode.NamedClass;
import dev.icebergudf.cli.translate.pattern.RegexNode.Range;
import dev.icebergudf.cli.translate.pattern.RegexNode.Repeat;
import dev.icebergudf.cli.translate.pattern.RegexNode.Sequence;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a regular expression for the other engine. This class has what both syntaxes share. */
abstract sealed class RegexWriter permits JavaRegexWriter, JoniRegexWriter {
  /** Unicode's general categories, which have the same names in both. */
  private static final Pattern CATEGORY =
      Pattern.compile("L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cf]");

  final Alternatives root;

  /** Whether what has been written may match otherwise in text that is not all ASCII. */
  boolean differsBeyondAscii;

  RegexWriter(Alternatives root) {
    this.root = root;
  }

  abstract String anchor(Anchor anchor);

  abstract String namedClass(NamedClass named, boolean inSet);

  /** Writes {@code (?i)}, or the {@code (?i:} that opens a group. */
  abstract String flags(String text);

  String pattern() {
    return write(root);
  }

  String atom(Atom atom, boolean inSet) {
    if (atom instanceof CharacterSet set) {
      return (set.negated() ? "[^" : "[") + members(set) + "]";
    }
    if (atom instanceof Range range) {
      return range.first().text() + "-" + range.last().text();
    }
    return atom instanceof NamedClass named ? namedClass(named, inSet) : ((Literal) atom).text();
  }

  final String members(CharacterSet set) {
    return set.members().stream().map(member -> atom(member, true)).collect(joining());
  }

  /** Joni's tables are those of Unicode 6.1, and Java's those of its own release. */
  final String category(NamedClass named) {
    if (!CATEGORY.matcher(named.property()).matches()) {
      throw RegexParser.unsupported("the class " + named.text());
    }
    differsBeyondAscii = true;
    return named.text().substring(0, 2) + "{" + named.property() + "}";
  }

  private String write(RegexNode node) {
    if (node instanceof Atom atom) {
      checkCase(atom);
      return atom(atom, false);
    }
    if (node instanceof Anchor anchor) {
      return anchor(anchor);
    }
    if (node instanceof Group group) {
      return group(group);
    }
    if (node instanceof Repeat repeat) {
      // The engines leave such a loop at different turns.
      if (repeat.max() > 1 && RegexFacts.canMatchEmpty(repeat.body())) {
        throw RegexParser.unsupported("a repetition of what may be empty");
      }
      return write(repeat.body()) + repeat.text();
    }
    if (node instanceof BackReference reference) {
      differsBeyondAscii |= reference.flags().has('i');
      return reference.text();
    }
    if (node instanceof FlagChange change) {
      return flags(change.text());
    }
    if (node instanceof Sequence sequence) {
      checkBoundaries(sequence.children());
    }
    return node.children().stream()
        .map(this::write)
        .collect(joining(node instanceof Alternatives ? "|" : ""));
  }

  private String group(Group group) {
    if (group.looksBehind()) {
      checkLookbehind(group);
      // Java steps back by UTF-16 units, and so takes half of an emoji for a character.
      differsBeyondAscii |=
          RegexFacts.atoms(group).anyMatch(RegexFacts::canMatchSupplementary)
              && !isOneWideAtom(group.body());
    }
    String opening = group.setsFlags() ? flags(group.opening()) : group.opening();
    return opening + write(group.body()) + ")";
  }

  /** Where {@code .*} has run to the end of a text, Joni misjudges a word boundary. */
  private static void checkBoundaries(List<RegexNode> nodes) {
    for (int i = nodes.size() - 1; i > 0 && RegexFacts.canMatchEmpty(nodes.get(i)); i--) {
      if (nodes.get(i) instanceof Anchor anchor
          && anchor.text().equalsIgnoreCase("\\b")
          && nodes.get(i - 1) instanceof Repeat repeat
          && repeat.body() instanceof NamedClass named
          && named.text().equals(".")) {
        throw RegexParser.unsupported("a last word boundary after a repeated dot");
      }
    }
  }

  /** Joni takes fewer lookbehinds than Java. */
  private static void checkLookbehind(Group group) {
    if (group.body().children().stream().anyMatch(branch -> RegexFacts.width(branch).isEmpty())) {
      throw RegexParser.unsupported("a lookbehind of varying length");
    }
    if (!group.body().all().allMatch(node -> canLookBehind(node, group.isNegative()))) {
      throw RegexParser.unsupported("such an anchor, group or flag in a lookbehind");
    }
  }

  private static boolean canLookBehind(RegexNode node, boolean isNegative) {
    if (node instanceof Group group) {
      return group.opening().equals("(?:") || (group.number() > 0 && !isNegative);
    }
    return node instanceof Anchor anchor ? anchor.startsText() : !(node instanceof FlagChange);
  }

  /** Whether it is one atom that takes all characters past ASCII alike, such as {@code [^ ]}. */
  private static boolean isOneWideAtom(Alternatives body) {
    return body.children().size() == 1
        && body.children().get(0).children().size() == 1
        && body.children().get(0).children().get(0) instanceof Atom atom
        && (atom instanceof CharacterSet set
            ? set.members().stream().noneMatch(RegexFacts::canMatchSupplementary)
            : atom instanceof NamedClass);
  }

  /** The engines fold the case of a property, or of a negated class in a set, in unlike ways. */
  private static void checkCase(Atom atom) {
    boolean foldsOddly =
        atom instanceof CharacterSet set
            ? set.members().stream()
                .anyMatch(
                    member ->
                        member instanceof NamedClass named
                            && (named.isProperty() || named.text().equals("\\W")))
            : atom instanceof NamedClass named && named.isProperty();
    if (foldsOddly && atom.flags().has('i')) {
      throw RegexParser.unsupported("a named class under the flag i");
    }
  }
}
