package dev.icebergudf.trino.sql;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import io.trino.grammar.sql.SqlBaseLexer;
import io.trino.sql.parser.ParsingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * A body's text, as the tokens that Trino's lexer finds in it. A token is taken out or replaced
 * without moving the others, so an error's line and column still point into what the author wrote.
 */
final class BodyText {
  private final int[] codePoints;
  private final List<Token> tokens;

  BodyText(String sql) {
    SqlBaseLexer lexer = new SqlBaseLexer(CharStreams.fromString(sql));
    lexer.removeErrorListeners();
    this.tokens = new ArrayList<>(lexer.getAllTokens());
    tokens.removeIf(token -> token.getChannel() != Token.DEFAULT_CHANNEL);
    int[] all = sql.codePoints().toArray();
    boolean semicolon = is(tokens.size() - 1, ";");
    this.codePoints = semicolon ? Arrays.copyOf(all, tokens.removeLast().getStartIndex()) : all;
  }

  int size() {
    return tokens.size();
  }

  /** Whether there is a token at an index, and it is one of some words in any letter case. */
  boolean is(int index, String... words) {
    return index >= 0
        && index < tokens.size()
        && Stream.of(words).anyMatch(tokens.get(index).getText()::equalsIgnoreCase);
  }

  /** Whether the token at an index is a name, in quotes or not. */
  boolean names(int index, String name) {
    return is(index, name, Quoting.quote(name));
  }

  /** How deep the brackets nest. */
  int depth() {
    int depth = 0;
    int deepest = 0;
    for (int i = 0; i < tokens.size(); i++) {
      depth += is(i, "(", "[") ? 1 : is(i, ")", "]") ? -1 : 0;
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }

  /** The index of the token at which the parser stopped, or -1. */
  int indexOf(ParsingException failure) {
    return Iterables.indexOf(
        tokens,
        token ->
            token.getLine() == failure.getLineNumber()
                && token.getCharPositionInLine() + 1 == failure.getColumnNumber());
  }

  /** The text in which each of some tokens is replaced, and padded with spaces to its length. */
  String with(Map<Integer, String> replacements) {
    StringBuilder sql = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Integer, String> replacement : new TreeMap<>(replacements).entrySet()) {
      Token token = tokens.get(replacement.getKey());
      sql.append(new String(codePoints, copied, token.getStartIndex() - copied));
      copied = token.getStopIndex() + 1;
      sql.append(Strings.padEnd(replacement.getValue(), copied - token.getStartIndex(), ' '));
    }
    return sql.append(new String(codePoints, copied, codePoints.length - copied)).toString();
  }
}
