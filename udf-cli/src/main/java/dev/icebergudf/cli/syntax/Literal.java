package dev.icebergudf.cli.syntax;

/**
 * A constant, as it is written in a body.
 *
 * @param value for a string, and the string of a typed literal, what it says once the engine has
 *     read its quotes and escapes. Otherwise the text, which for a number has any minus sign or
 *     suffix.
 */
public record Literal(Kind kind, String value, Span span) {
  public enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    /** A word and a string, such as {@code DATE '2025-12-30'}. */
    TYPED,
    /** Such as an interval. */
    OTHER
  }
}
