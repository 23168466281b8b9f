package dev.icebergudf.cli.importing;

import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.cli.syntax.Span;
import dev.icebergudf.cli.syntax.SyntaxNode;
import java.util.List;

/** Reads the statements of one engine's grammar. */
sealed interface StatementReader permits TrinoReader, SparkReader {
  String DEFINER = "it will run with its caller's rights, and not its definer's";

  /** The parts of the name in a statement that creates or drops a function. */
  List<Identifier> name(SyntaxNode statement);

  /** What the engine tells a function from another of its name by. */
  String signature(SyntaxNode statement);

  /** Takes the tree of a CREATE FUNCTION statement, and the text that it was parsed from. */
  ParsedFunction read(SyntaxNode statement, String text) throws NotImportableException;

  /** Whether the engine may run a function with the rights of the user who created it. */
  boolean runsAsDefiner(FunctionStatement statement);

  /** The body from just after a node's RETURN up to a position, with the comments around it. */
  static Span afterReturn(SyntaxNode node, int end) {
    SyntaxNode keyword =
        node.children().stream()
            .filter(each -> each.isToken() && each.says("RETURN"))
            .findFirst()
            .orElseThrow();
    return new Span(keyword.span().end(), end);
  }
}
