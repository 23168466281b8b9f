package dev.icebergudf.cli.syntax;

import dev.icebergudf.cli.engines.ParserProcess;
import dev.icebergudf.cli.engines.ParserReply;
import dev.icebergudf.cli.engines.ParserRule;
import java.util.List;

/** One engine's parser. */
public final class Parser {
  private final ParserProcess process;

  Parser(ParserProcess process) {
    this.process = process;
  }

  /** The tokens of any text, without blanks and comments. */
  public List<SyntaxNode> tokens(String text) {
    return ((SyntaxNode) parse(ParserRule.TOKENS, text)).children();
  }

  public ParsedText statement(String text) {
    return parse(ParserRule.STATEMENT, text);
  }

  public ParsedText expression(String text) {
    return parse(ParserRule.EXPRESSION, text);
  }

  void close() {
    process.close();
  }

  private ParsedText parse(ParserRule rule, String text) {
    ParserReply reply = process.parse(rule, text);
    return reply instanceof ParserReply.Refusal refusal
        ? new SyntaxError(refusal.message(), refusal.position())
        : SyntaxNode.root(text, (ParserReply.Tree) reply);
  }
}
