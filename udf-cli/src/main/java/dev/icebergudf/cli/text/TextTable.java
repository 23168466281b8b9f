package dev.icebergudf.cli.text;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.icebergudf.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Rows of text in aligned columns, under a header. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;

  public TextTable(List<String> header) {
    widths = new int[header.size()];
    add(header);
  }

  public void add(List<String> row) {
    List<String> cells = row.stream().map(Printable::line).toList();
    rows.add(cells);
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], cells.get(i).length());
    }
  }

  public List<String> lines() {
    return rows.stream().map(this::line).toList();
  }

  private String line(List<String> row) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> Strings.padEnd(row.get(i), widths[i], ' '))
        .collect(joining("   "))
        .stripTrailing();
  }
}
