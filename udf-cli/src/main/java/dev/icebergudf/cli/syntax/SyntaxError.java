package dev.icebergudf.cli.syntax;

import com.google.common.base.CharMatcher;

/**
 * Why an engine does not take a text. The message may quote a little of it.
 *
 * @param position where the parser stopped, as {@link String#substring} counts
 */
public record SyntaxError(String message, int position) implements ParsedBody, ParsedText {
  /** Such as {@code line 2:7}, both counted from 1. */
  public String placeIn(String text) {
    int column = text.codePointCount(text.lastIndexOf('\n', position - 1) + 1, position) + 1;
    return "line " + lineIn(text) + ":" + column;
  }

  public int lineIn(String text) {
    return CharMatcher.is('\n').countIn(text.substring(0, position)) + 1;
  }
}
