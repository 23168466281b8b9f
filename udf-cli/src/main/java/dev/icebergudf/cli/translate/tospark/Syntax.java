package dev.icebergudf.cli.translate.tospark;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Small readings of Trino's parse tree. */
final class Syntax {
  private Syntax() {}

  /** Whether a keyword is among a node's own tokens. */
  static boolean has(SyntaxNode node, String keyword) {
    return node.children().stream().anyMatch(child -> child.isToken() && child.says(keyword));
  }

  /** The rule that comes next after one of a node's own keywords. */
  static Optional<SyntaxNode> after(SyntaxNode node, String keyword) {
    return node.children().stream()
        .dropWhile(child -> !(child.isToken() && child.says(keyword)))
        .filter(child -> !child.isToken())
        .findFirst();
  }

  /** A node's own tokens, in upper case and with a space between them. */
  static String keywords(SyntaxNode node) {
    return node.children().stream()
        .filter(SyntaxNode::isToken)
        .map(token -> Ascii.toUpperCase(token.text()))
        .collect(joining(" "));
  }

  /** The last of a node's rules. */
  static SyntaxNode last(SyntaxNode node) {
    return node.rules().get(node.rules().size() - 1);
  }

  static Optional<String> ownName(SyntaxNode node) {
    return node.ownIdentifiers().stream().findFirst().map(Identifier::text);
  }

  static List<String> names(SyntaxNode node) {
    return node.identifiers().stream().map(Identifier::text).toList();
  }

  /** The node that says what an expression is, below those that only wrap it. */
  static SyntaxNode unwrap(SyntaxNode expression) {
    SyntaxNode node = expression;
    while (node.rules().size() == 1
        && node.is(
            "Expression",
            "Predicated",
            "ValueExpressionDefault",
            "ParenthesizedExpression",
            "PositionalArgument",
            "Literals")) {
      node = node.rules().get(0);
    }
    return node;
  }

  /**
   * The name of a table or a function as Spark has it, with a part for each level of its schema.
   */
  static List<String> inSpark(List<String> name) {
    List<String> parts = new ArrayList<>(name);
    if (parts.size() > 1) {
      int schema = parts.size() - 2;
      parts.addAll(schema, Splitter.on('.').splitToList(parts.remove(schema)));
    }
    return parts;
  }
}
