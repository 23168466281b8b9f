package dev.icebergudf.text;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Locale;

/**
 * Makes users' text safe to print. A character that would steer a terminal, start a line, or turn
 * the text round is spelt out as an escape, as in JSON. So is what UTF-8 or XML cannot hold, such
 * as half of a surrogate pair. All else is left as it is.
 */
public final class Printable {
  private static final CharMatcher CONTROL =
      CharMatcher.javaIsoControl()
          .and(CharMatcher.isNot('\t'))
          // The line and paragraph separators, and then the marks that set the text's direction.
          .or(CharMatcher.inRange('\u2028', '\u202e'))
          .or(CharMatcher.inRange('\u2066', '\u2069'))
          .precomputed();

  private Printable() {}

  /** The text as one line, for a name, a key, or anything else that shares a line with ours. */
  public static String line(Object text) {
    String raw = text.toString();
    if (raw.codePoints().noneMatch(Printable::needsEscape)) {
      return raw;
    }
    StringBuilder line = new StringBuilder();
    raw.codePoints().forEach(c -> line.append(spell(c)));
    return line.toString();
  }

  /** The lines of a doc or a body. Indent or mark each, so that none can pass for one of ours. */
  public static List<String> lines(String text) {
    return text.lines().map(Printable::line).toList();
  }

  private static boolean needsEscape(int c) {
    return Character.isBmpCodePoint(c)
        && (CONTROL.matches((char) c) || Character.isSurrogate((char) c) || c >= 0xFFFE);
  }

  private static String spell(int c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      default -> needsEscape(c) ? String.format(Locale.ROOT, "\\u%04x", c) : Character.toString(c);
    };
  }
}
