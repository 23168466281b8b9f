package dev.icebergudf.cli.translate.pattern;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.stream.Stream;

/** A node of a regular expression. A {@code text} is as the author wrote it. */
sealed interface RegexNode {
  default List<? extends RegexNode> children() {
    return List.of();
  }

  /** This node and all below it, but for the members of sets. */
  default Stream<RegexNode> all() {
    return Streams.stream(
        Traverser.<RegexNode>forTree(RegexNode::children).depthFirstPreOrder(this));
  }

  /** The letters of the flags that are on, such as {@code is}. */
  record Flags(String letters) {
    boolean has(char letter) {
      return letters.indexOf(letter) >= 0;
    }
  }

  record Alternatives(List<Sequence> children) implements RegexNode {}

  record Sequence(List<RegexNode> children) implements RegexNode {}

  /**
   * Anything in round brackets that holds an expression.
   *
   * @param opening such as {@code (?:}
   * @param number that of a capturing group, and 0 for any other
   */
  record Group(String opening, int number, Alternatives body) implements RegexNode {
    @Override
    public List<Alternatives> children() {
      return List.of(body);
    }

    boolean looksBehind() {
      return opening.equals("(?<=") || opening.equals("(?<!");
    }

    boolean looksAround() {
      return looksBehind() || opening.equals("(?=") || opening.equals("(?!");
    }

    boolean setsFlags() {
      return opening.endsWith(":") && !opening.equals("(?:");
    }

    boolean isNegative() {
      return opening.endsWith("!");
    }
  }

  record Repeat(RegexNode body, int min, int max, String text) implements RegexNode {
    @Override
    public List<RegexNode> children() {
      return List.of(body);
    }
  }

  /** Such as {@code (?i)}. */
  record FlagChange(String text) implements RegexNode {}

  /** Such as {@code $} or {@code \b}. */
  record Anchor(String text, Flags flags) implements RegexNode {
    boolean startsText() {
      return text.equals("\\A") || (text.equals("^") && !flags.has('m'));
    }
  }

  record BackReference(String text, Flags flags) implements RegexNode {}

  /** What matches one character. */
  sealed interface Atom extends RegexNode {
    Flags flags();
  }

  record Literal(int codePoint, String text, Flags flags) implements Atom {}

  /** A dot, or a class such as {@code \d}, {@code \p{L}} or {@code [:alpha:]}. */
  record NamedClass(String text, Flags flags) implements Atom {
    boolean isProperty() {
      return text.length() > 2;
    }

    boolean isNegated() {
      return text.length() > 1 && Character.isUpperCase(text.charAt(1));
    }

    /** The name of a property or of a POSIX class, without its brackets. */
    String property() {
      return text.endsWith("]")
          ? text.substring(2, text.length() - 2)
          : text.substring(2).replace("{", "").replace("}", "");
    }
  }

  /** A range within a set. */
  record Range(Literal first, Literal last, Flags flags) implements Atom {}

  /** A set in square brackets. */
  record CharacterSet(boolean negated, List<Atom> members, Flags flags) implements Atom {}
}
