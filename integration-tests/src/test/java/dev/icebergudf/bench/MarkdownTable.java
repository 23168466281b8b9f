package dev.icebergudf.bench;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** One table of results, under a heading. */
final class MarkdownTable {
  private final List<String> lines = new ArrayList<>();

  MarkdownTable(String heading, String... columns) {
    lines.addAll(List.of("### " + heading, ""));
    add(List.of(columns));
    add(Collections.nCopies(columns.length, "---"));
  }

  void add(List<?> cells) {
    lines.add(cells.stream().map(MarkdownTable::format).collect(joining(" | ", "| ", " |")));
  }

  void print() {
    System.out.println(String.join("\n", lines) + "\n");
  }

  private static String format(Object cell) {
    return cell instanceof Long count ? String.format(Locale.ROOT, "%,d", count) : cell.toString();
  }
}
