package dev.icebergudf.cli.source;

import com.google.common.base.CharMatcher;
import dev.icebergudf.text.Printable;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a body is written.
 *
 * @param firstLine the line of the file on which {@code typed} starts
 * @param typed the body as the file has it, with any indentation, quotes and escapes
 */
public record SqlOrigin(Path file, int firstLine, String typed) {
  /** A line of a file, and the part of a body that stands on it. */
  public record Line(Path file, int number, String text) {
    @Override
    public String toString() {
      return Printable.line(file + ":" + number + ": " + text);
    }
  }

  /**
   * The line that holds a character of the body. YAML may have joined lines and taken quotes away,
   * so this follows the body's other characters than blanks through the typed text.
   *
   * @param offset as {@link String#substring} counts
   */
  public Line lineAt(String body, int offset) {
    int target = CharMatcher.whitespace().negate().indexIn(body, Math.min(offset, body.length()));
    int place = 0;
    int next = 0;
    for (int i = 0; i < (target < 0 ? body.length() : target + 1); i++) {
      int found = Character.isWhitespace(body.charAt(i)) ? -1 : typed.indexOf(body.charAt(i), next);
      if (found >= 0) {
        place = found;
        next = found + 1;
      }
    }
    List<String> before = typed.substring(0, Math.min(place + 1, typed.length())).lines().toList();
    int index = Math.max(0, before.size() - 1);
    return new Line(
        file, firstLine + index, typed.lines().skip(index).findFirst().orElse("").strip());
  }
}
