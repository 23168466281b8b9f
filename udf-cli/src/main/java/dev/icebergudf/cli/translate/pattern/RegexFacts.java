package dev.icebergudf.cli.translate.pattern;

import com.google.common.base.Ascii;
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
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a regular expression can match. Where that is hard to tell, the answer is that it can. */
final class RegexFacts {
  private RegexFacts() {}

  static Stream<Atom> atoms(RegexNode node) {
    return node.all().filter(Atom.class::isInstance).map(Atom.class::cast);
  }

  static boolean canMatchEmpty(RegexNode node) {
    return canMatchEmpty(node, assertion -> true);
  }

  /** Whether it can match nothing, by way of only those anchors and lookarounds that pass. */
  static boolean canMatchEmpty(RegexNode node, Predicate<RegexNode> passes) {
    if (node instanceof Anchor || (node instanceof Group group && group.looksAround())) {
      return passes.test(node);
    }
    if (node instanceof Alternatives) {
      return node.children().stream().anyMatch(branch -> canMatchEmpty(branch, passes));
    }
    return (node instanceof Repeat repeat && repeat.min() == 0)
        || (!(node instanceof Atom)
            && node.children().stream().allMatch(child -> canMatchEmpty(child, passes)));
  }

  /** Whether a group takes part in every match of a node. */
  static boolean alwaysSets(RegexNode node, int number) {
    if (node instanceof Group group && group.number() == number) {
      return true;
    }
    boolean isOptional =
        (node instanceof Repeat repeat && repeat.min() == 0)
            || (node instanceof Group group && group.isNegative())
            || (node instanceof Alternatives && node.children().size() > 1);
    return !isOptional && node.children().stream().anyMatch(child -> alwaysSets(child, number));
  }

  /** The number of characters in every match, if they all have the same. */
  static OptionalLong width(RegexNode node) {
    if (node instanceof Atom) {
      return OptionalLong.of(1);
    }
    if (node instanceof BackReference
        || (node instanceof Repeat repeat && repeat.min() != repeat.max())) {
      return OptionalLong.empty();
    }
    long[] widths = node.children().stream().mapToLong(each -> width(each).orElse(-1)).toArray();
    long total = 0;
    for (long width : widths) {
      if (width < 0 || (node instanceof Alternatives && width != widths[0])) {
        return OptionalLong.empty();
      }
      total = node instanceof Alternatives ? width : total + width;
    }
    return OptionalLong.of(node instanceof Repeat repeat ? total * repeat.min() : total);
  }

  /** Whether every match starts at the start of the text. */
  static boolean isAnchored(Alternatives root) {
    return root.children().stream()
        .allMatch(
            branch ->
                branch.children().stream()
                    .dropWhile(FlagChange.class::isInstance)
                    .limit(1)
                    .anyMatch(first -> first instanceof Anchor anchor && anchor.startsText()));
  }

  /** Whether an atom can match a character that Java holds as two, or one half of it. */
  static boolean canMatchSupplementary(Atom atom) {
    if (atom instanceof CharacterSet set) {
      return set.negated() || set.members().stream().anyMatch(RegexFacts::canMatchSupplementary);
    }
    if (atom instanceof NamedClass named) {
      return named.text().equals(".") || named.isNegated() || named.isProperty();
    }
    Literal highest = atom instanceof Range range ? range.last() : (Literal) atom;
    return highest.codePoint() >= Character.MIN_SURROGATE;
  }

  /** Whether an atom matches nothing but ASCII. */
  static boolean isAscii(Atom atom) {
    if (atom instanceof CharacterSet set) {
      return !set.negated() && set.members().stream().allMatch(RegexFacts::isAscii);
    }
    if (atom instanceof NamedClass named) {
      return named.text().matches("\\\\[dsw]") && !atom.flags().has('i');
    }
    Literal highest = atom instanceof Range range ? range.last() : (Literal) atom;
    return highest.codePoint() <= Ascii.MAX && !atom.flags().has('i');
  }

  /** Whether an atom matches nothing but ASCII digits. */
  static boolean isDigit(Atom atom) {
    if (atom instanceof CharacterSet set) {
      return !set.negated() && set.members().stream().allMatch(RegexFacts::isDigit);
    }
    if (atom instanceof Range range) {
      return isDigit(range.first()) && isDigit(range.last());
    }
    return atom instanceof Literal literal
        ? literal.codePoint() >= '0' && literal.codePoint() <= '9'
        : ((NamedClass) atom).text().equals("\\d");
  }

  /** Whether an atom can match a carriage return or a line feed. */
  static boolean canMatchLineEnd(Atom atom) {
    if (atom instanceof CharacterSet set) {
      return set.negated() || set.members().stream().anyMatch(RegexFacts::canMatchLineEnd);
    }
    if (atom instanceof NamedClass named) {
      return named.text().equals(".")
          ? named.flags().has('s') || named.flags().has('d')
          : !named.text().matches("\\\\[dwSh]");
    }
    return (atom instanceof Range range ? range.first() : (Literal) atom).codePoint() <= '\r';
  }
}
