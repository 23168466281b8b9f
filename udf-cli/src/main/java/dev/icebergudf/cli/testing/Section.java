package dev.icebergudf.cli.testing;

import dev.icebergudf.text.Printable;
import java.util.List;
import java.util.stream.Stream;

/** A paragraph of a report: a line of ours, and the lines that stand below it. */
record Section(String heading, List<String> details) {
  /** No text of a user's can start a line, and so pass for a heading. */
  List<String> lines() {
    return Stream.concat(Stream.of(heading), details.stream().map(line -> "  " + line))
        .map(Printable::line)
        .toList();
  }
}
