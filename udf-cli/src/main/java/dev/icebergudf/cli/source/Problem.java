package dev.icebergudf.cli.source;

import static java.util.stream.Collectors.joining;

import dev.icebergudf.text.Printable;
import java.nio.file.Path;
import java.util.List;

/**
 * One thing wrong with a source, printed as {@code file:line: message}.
 *
 * @param line from 1, or 0 when it concerns the whole file
 * @param details lines to print below it
 */
public record Problem(Path file, int line, String message, List<String> details) {
  public Problem(Path file, int line, String message) {
    this(file, line, message, List.of());
  }

  public Problem(Path file, String message) {
    this(file, 0, message);
  }

  /** Such as {@code fin/vat.yaml:7}. */
  public String place() {
    return file + (line == 0 ? "" : ":" + line);
  }

  @Override
  public String toString() {
    return Printable.line(place() + ": " + message)
        + details.stream().map(detail -> "\n  " + Printable.line(detail)).collect(joining());
  }
}
