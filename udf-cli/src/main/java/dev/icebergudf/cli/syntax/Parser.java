package dev.icebergudf.cli.syntax;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Lists;
import dev.icebergudf.sandbox.parser.ParserReply;
import dev.icebergudf.sandbox.parser.ParserRule;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** One engine's parser. */
public final class Parser {
  public static final String NO_BREAK_SPACE = "\u00A0";

  private final Dialect dialect;
  private final BiFunction<ParserRule, String, ParserReply> grammar;
  private final BiFunction<String, Integer, ParserReply.Tokens> lexer;

  /** Takes the engine's parser, and its lexer, which gives the first tokens of a text. */
  public Parser(
      Dialect dialect,
      BiFunction<ParserRule, String, ParserReply> grammar,
      BiFunction<String, Integer, ParserReply.Tokens> lexer) {
    this.dialect = dialect;
    this.grammar = grammar;
    this.lexer = lexer;
  }

  /** The tokens of any text, without blanks and comments. */
  public List<SyntaxNode> tokens(String text) {
    return tokens(text, Integer.MAX_VALUE);
  }

  /** The first tokens of a text, up to a number. Each is made as it is read. */
  public List<SyntaxNode> tokens(String text, int limit) {
    int[] bounds = lexer.apply(text, limit).bounds();
    return Lists.transform(
        ContiguousSet.closedOpen(0, bounds.length / 2).asList(),
        i -> SyntaxNode.token(text, bounds[2 * i], bounds[2 * i + 1]));
  }

  /** The limit that keeps a text from being parsed, if one does. */
  public Optional<SyntaxError> pastLimit(String text) {
    return ParserLimits.mayExceed(text)
        ? ParserLimits.check(tokens(text, ParserLimits.MAX_TOKENS + 1))
        : Optional.empty();
  }

  public ParsedText statement(String text) {
    return parse(ParserRule.STATEMENT, text);
  }

  public ParsedText expression(String text) {
    return parse(ParserRule.EXPRESSION, text);
  }

  /** Reads a body by the rules of this project's plugin for the engine. */
  public ParsedBody body(Heading heading, String sql) {
    Optional<SyntaxError> limit = pastLimit(sql);
    if (limit.isPresent()) {
      return limit.get();
    }
    return switch (dialect) {
      case TRINO -> new TrinoBodyReader(this, heading, sql).read();
      case SPARK -> new SparkBodyReader(this, heading, sql).read();
    };
  }

  private ParsedText parse(ParserRule rule, String text) {
    Optional<SyntaxError> limit = pastLimit(text);
    if (limit.isPresent()) {
      return limit.get();
    }
    ParserReply reply = grammar.apply(rule, text);
    return reply instanceof ParserReply.Refusal refusal
        ? new SyntaxError(refusal.message() + advice(text, refusal.position()), refusal.position())
        : SyntaxNode.root(text, (ParserReply.Tree) reply);
  }

  /** SQL that is copied from a web page may have these, and a parser's message shows a blank. */
  private static String advice(String text, int position) {
    return text.startsWith(NO_BREAK_SPACE, position)
        ? " (that is a no-break space, which SQL does not take for a space)"
        : "";
  }
}
