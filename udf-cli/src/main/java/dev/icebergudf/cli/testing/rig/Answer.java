package dev.icebergudf.cli.testing.rig;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.sandbox.result.Values;
import dev.icebergudf.text.Printable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a table function, or the one value of a scalar. */
public record Answer(List<List<@Nullable Object>> rows, boolean table) {
  private static final int MOST_ROWS_SHOWN = 50;
  private static final int LONGEST_LINE = 2000;

  public boolean sameAs(Answer other, Tolerance tolerance) {
    return Values.sameInAnyOrder(sorted(), other.sorted(), tolerance::allows);
  }

  /** The rows in an order that does not depend on the engine. */
  public List<List<@Nullable Object>> sorted() {
    return rows.stream()
        .map(row -> Map.entry(Values.format(row), row))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** A line break in it always starts a row, and never comes from a value. */
  @Override
  public String toString() {
    if (!table) {
      return line(rows.get(0).get(0));
    }
    StringBuilder text = new StringBuilder(rows.size() == 1 ? "1 row" : rows.size() + " rows");
    sorted().stream().limit(MOST_ROWS_SHOWN).forEach(row -> text.append("\n  ").append(line(row)));
    return rows.size() > MOST_ROWS_SHOWN ? text + "\n  ..." : text.toString();
  }

  private static String line(@Nullable Object value) {
    return Printable.line(Ascii.truncate(Values.format(value), LONGEST_LINE, " ..."));
  }
}
