package dev.icebergudf.engine.body;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.icebergudf.text.LetterCase;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A body's text as the tokens that its engine's lexer finds, without final semicolons. A token is
 * replaced without moving the others, so an error still points into what the author wrote.
 */
public final class BodyText {
  /** Where a token is, as {@link String#substring} counts. */
  public record Token(int start, int end) {}

  private final String sql;
  private final List<Token> tokens;

  /** Takes the tokens without blanks and comments, and how many semicolons may end the body. */
  public BodyText(String sql, List<Token> tokens, int finalSemicolons) {
    int count = tokens.size();
    while (count > 0
        && tokens.size() - count < finalSemicolons
        && sql.startsWith(";", tokens.get(count - 1).start())) {
      count--;
    }
    this.sql = count < tokens.size() ? sql.substring(0, tokens.get(count).start()) : sql;
    this.tokens = List.copyOf(tokens.subList(0, count));
  }

  public int size() {
    return tokens.size();
  }

  /** Whether there is a token at an index, and it is one of some words in any letter case. */
  public boolean is(int index, String... words) {
    if (index < 0 || index >= tokens.size()) {
      return false;
    }
    String token = sql.substring(tokens.get(index).start(), tokens.get(index).end());
    return Stream.of(words).anyMatch(word -> LetterCase.matches(word, token));
  }

  /** How deep the brackets nest. */
  public int depth() {
    int depth = 0;
    int deepest = 0;
    for (int i = 0; i < tokens.size(); i++) {
      depth += is(i, "(", "[") ? 1 : is(i, ")", "]") ? -1 : 0;
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }

  /** The text in which each of some tokens is replaced, and padded with spaces to its length. */
  public String with(Map<Integer, String> replacements) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Integer, String> replacement : new TreeMap<>(replacements).entrySet()) {
      Token token = tokens.get(replacement.getKey());
      text.append(sql, copied, token.start());
      text.append(Strings.padEnd(replacement.getValue(), token.end() - token.start(), ' '));
      copied = token.end();
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  /** The index of the token that starts at a position, or -1. */
  int indexAt(int position) {
    return Iterables.indexOf(tokens, token -> token.start() == position);
  }
}
