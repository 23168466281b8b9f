package dev.icebergudf.cli.syntax;

import com.google.common.base.CharMatcher;

/**
 * Why an engine does not take a text. The message may quote a little of it.
 *
 * @param position where the parser stopped, as {@link String#substring} counts
 * @param isPastLimit whether the text was too large to try, in which case nothing of it is quoted
 */
public record SyntaxError(String message, int position, boolean isPastLimit)
    implements ParsedBody, ParsedText {
  SyntaxError(String message, int position) {
    this(message, position, false);
  }

  /** Such as {@code line 2:7}, both counted from 1. */
  public String placeIn(String text) {
    int column = text.codePointCount(text.lastIndexOf('\n', position - 1) + 1, position) + 1;
    return "line " + lineIn(text) + ":" + column;
  }

  public int lineIn(String text) {
    return CharMatcher.is('\n').countIn(text.substring(0, position)) + 1;
  }
}
