package dev.icebergudf.cli.importing;

import dev.icebergudf.cli.source.Problem;
import java.nio.file.Path;

/**
 * One statement of a file.
 *
 * @param before the blanks and comments between the last statement and this one
 * @param text from its first token up to its semicolon
 */
record Statement(Path file, int line, String before, String text) {
  Problem problem(String message) {
    return new Problem(file, line, message);
  }
}
