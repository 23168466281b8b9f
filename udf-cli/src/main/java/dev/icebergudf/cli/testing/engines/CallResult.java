package dev.icebergudf.cli.testing.engines;

import com.google.common.base.Ascii;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.source.Tolerance;
import dev.icebergudf.sandbox.result.Result;
import dev.icebergudf.sandbox.result.Values;
import dev.icebergudf.text.Printable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one call gave in one engine. */
public sealed interface CallResult {
  /** Takes the rows of a query that makes one call. */
  static CallResult of(Routine routine, List<List<@Nullable Object>> rows) {
    return routine.isTableFunction() ? new Rows(rows) : new Value(rows.get(0).get(0));
  }

  /** Takes the result of a query that makes one call. */
  static CallResult of(Routine routine, Result result) {
    return result instanceof Result.Rows answer
        ? of(routine, answer.rows())
        : new Failure(((Result.Failure) result).message());
  }

  /** Whether it is a value other than NULL, or at least one row. */
  default boolean hasContent() {
    return (this instanceof Value scalar && scalar.value() != null)
        || (this instanceof Rows table && !table.rows().isEmpty());
  }

  /** Whether it is a value or rows. */
  default boolean isAnswer() {
    return this instanceof Value || this instanceof Rows;
  }

  /** Rows match in any order, and two failures match whatever their messages. */
  default boolean matches(CallResult other, Tolerance tolerance) {
    if (this instanceof Value one && other instanceof Value two) {
      return Values.same(one.value(), two.value(), tolerance::allows);
    }
    return (this instanceof Rows one && other instanceof Rows two)
        ? Values.sameInAnyOrder(one.rows(), two.rows(), tolerance::allows)
        : getClass() == other.getClass();
  }

  /** A line break in the text of a result always starts a row, and never comes from a value. */
  private static String line(@Nullable Object value) {
    return Printable.line(Ascii.truncate(Values.format(value), 2000, " ..."));
  }

  record Value(@Nullable Object value) implements CallResult {
    @Override
    public String toString() {
      return line(value);
    }
  }

  /** The rows of a table function, in an order that does not depend on the engine. */
  record Rows(List<List<@Nullable Object>> rows) implements CallResult {
    private static final int MAX_SHOWN = 50;

    public Rows {
      rows =
          rows.stream()
              .map(row -> Map.entry(Values.format(row), row))
              .sorted(Map.Entry.comparingByKey())
              .map(Map.Entry::getValue)
              .toList();
    }

    @Override
    public String toString() {
      StringBuilder text = new StringBuilder(rows.size() == 1 ? "1 row" : rows.size() + " rows");
      rows.stream().limit(MAX_SHOWN).forEach(row -> text.append("\n  ").append(line(row)));
      return rows.size() > MAX_SHOWN ? text + "\n  ..." : text.toString();
    }
  }

  /** A call that failed within a batch has an empty message. */
  record Failure(String message) implements CallResult {}

  /** More rows than are worth comparing. */
  record TooManyRows(int limit) implements CallResult {
    @Override
    public String toString() {
      return String.format(Locale.ROOT, "more than %,d rows", limit);
    }
  }
}
