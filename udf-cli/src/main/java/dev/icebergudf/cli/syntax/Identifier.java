package dev.icebergudf.cli.syntax;

import dev.icebergudf.text.LetterCase;

/**
 * One part of a name.
 *
 * @param text without its quotes, and in the letter case that it was written in
 * @param span with its quotes
 */
public record Identifier(String text, Span span) {
  /** Both engines match a name in any letter case, whether or not it is quoted. */
  public boolean is(String name) {
    return LetterCase.matches(text, name);
  }
}
