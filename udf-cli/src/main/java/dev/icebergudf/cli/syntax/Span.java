package dev.icebergudf.cli.syntax;

/**
 * A stretch of a text, from {@code start} up to {@code end}, as {@link String#substring} counts.
 */
public record Span(int start, int end) {
  public String of(String text) {
    return text.substring(start, end);
  }

  boolean covers(Span other) {
    return start <= other.start && other.end <= end;
  }

  /** From the start of this one to the end of a later one. */
  public Span through(Span last) {
    return new Span(start, last.end);
  }
}
