package dev.icebergudf.cli.testing.inputs;

import dev.icebergudf.cli.testing.rig.Answer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What came of one call in one engine. */
sealed interface Outcome {
  int MOST_ROWS = 10_000;

  static Outcome of(List<List<@Nullable Object>> rows, boolean table) {
    return rows.size() > MOST_ROWS ? new TooManyRows() : new Answered(new Answer(rows, table));
  }

  record Answered(Answer answer) implements Outcome {
    @Override
    public String toString() {
      return "gave " + answer;
    }
  }

  /** A call that failed within a batch has no message. */
  record Failed(String message) implements Outcome {
    @Override
    public String toString() {
      return message.isEmpty() ? "failed" : "failed: " + message.lines().findFirst().orElseThrow();
    }
  }

  /** More rows than are worth comparing. */
  record TooManyRows() implements Outcome {
    @Override
    public String toString() {
      return String.format(Locale.ROOT, "gave more than %,d rows", MOST_ROWS);
    }
  }
}
