package dev.icebergudf.cli.source;

import java.nio.file.Path;

/**
 * One thing wrong with a source, printed as {@code file:line: message}.
 *
 * @param line from 1, or 0 when it concerns the whole file
 */
public record Problem(Path file, int line, String message) {
  public Problem(Path file, String message) {
    this(file, 0, message);
  }

  @Override
  public String toString() {
    return file + (line == 0 ? "" : ":" + line) + ": " + message;
  }
}
