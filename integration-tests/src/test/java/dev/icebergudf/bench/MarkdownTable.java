package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * One table of results under a heading. Rows print at once, so a run that is cut short has some.
 */
final class MarkdownTable {
  MarkdownTable(String heading, String... columns) {
    System.out.printf("%n### %s%n%n", heading);
    add(List.of(columns));
    add(Collections.nCopies(columns.length, "---"));
  }

  void add(List<?> cells) {
    System.out.println(
        cells.stream().map(MarkdownTable::format).collect(joining(" | ", "| ", " |")));
  }

  private static String format(Object cell) {
    return switch (cell) {
      case Long count -> String.format(Locale.ROOT, "%,d", count);
      case Double millis -> String.format(Locale.ROOT, "%,.0f", millis);
      default -> cell.toString();
    };
  }
}
