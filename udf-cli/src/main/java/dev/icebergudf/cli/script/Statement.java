package dev.icebergudf.cli.script;

import com.google.common.base.CharMatcher;
import dev.icebergudf.cli.source.Problem;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One statement of a file, or text that may hold some.
 *
 * @param before the blanks and comments between the last statement and this one
 * @param text from its first token up to its semicolon
 * @param obstacle why it cannot be read as SQL, if it cannot
 */
public record Statement(
    Path file, int line, String before, String text, Origin origin, Optional<String> obstacle) {
  /** Where a statement stands. */
  public enum Origin {
    SCRIPT,
    /** A notebook or a program, most of whose statements have nothing to do with functions. */
    NOTEBOOK,
    /** An indented block of Python, which may never run. */
    PYTHON_BLOCK
  }

  static Statement of(Path file, int line, String text, Origin origin) {
    return new Statement(file, line, "", text, origin, Optional.empty());
  }

  Statement unreadable(String why) {
    return new Statement(file, line, before, text, origin, Optional.of(why));
  }

  /** Another text, which starts at a position in this one's. */
  public Statement at(int position, String other) {
    return new Statement(
        file, lineAt(position), position == 0 ? before : "", other, origin, obstacle);
  }

  public int lineAt(int position) {
    return line + CharMatcher.is('\n').countIn(text.substring(0, position));
  }

  public Problem problem(String message) {
    return new Problem(file, line, message);
  }
}
