package dev.icebergudf.cli.testing;

import dev.icebergudf.cli.engines.Values;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a check went in one engine.
 *
 * @param detail why it failed or was skipped
 * @param answer what the call gave, if it ran to its end
 */
record CheckResult(Status status, String detail, Optional<Answer> answer) {
  enum Status {
    PASSED,
    FAILED,
    SKIPPED
  }

  /** The rows of a table function, or the one value of a scalar. */
  record Answer(List<List<@Nullable Object>> rows, boolean table) {
    boolean sameAs(Answer other) {
      return Values.sameInAnyOrder(rows, other.rows);
    }

    @Override
    public String toString() {
      if (!table) {
        return Values.format(rows.get(0).get(0));
      }
      StringBuilder text = new StringBuilder(rows.size() == 1 ? "1 row" : rows.size() + " rows");
      rows.stream()
          .map(Values::format)
          .sorted()
          .limit(MOST_ROWS_SHOWN)
          .forEach(row -> text.append("\n  ").append(row));
      return rows.size() > MOST_ROWS_SHOWN ? text + "\n  ..." : text.toString();
    }
  }

  private static final int MOST_ROWS_SHOWN = 50;

  static CheckResult passed() {
    return new CheckResult(Status.PASSED, "", Optional.empty());
  }

  static CheckResult failed(String why) {
    return new CheckResult(Status.FAILED, why, Optional.empty());
  }

  static CheckResult skipped(String why) {
    return new CheckResult(Status.SKIPPED, why, Optional.empty());
  }

  static CheckResult compare(Answer expected, Answer actual) {
    return actual.sameAs(expected)
        ? new CheckResult(Status.PASSED, "", Optional.of(actual))
        : new CheckResult(
            Status.FAILED, "expected " + expected + "\nbut got  " + actual, Optional.of(actual));
  }
}
