package dev.icebergudf.sandbox.result;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine's answer to a statement. */
public sealed interface Result extends Serializable {
  /**
   * The rows of a statement that succeeded. A value has the same form whichever engine gave it:
   *
   * <ul>
   *   <li>{@code Long} for any integer, {@code Double} for any floating-point number, {@code
   *       BigDecimal} and {@code Boolean};
   *   <li>{@code LocalDate}, {@code LocalTime}, {@code LocalDateTime}, and {@code Instant} for a
   *       timestamp with a time zone;
   *   <li>{@code List} for an array or a struct, and {@code Map};
   *   <li>{@code String} for the rest: binary as lower-case hex digits, and a variant as JSON.
   * </ul>
   *
   * @param scanned the number of rows read from tables
   * @param planning the time spent in analysis and planning, by the engine's own clock
   */
  record Rows(
      List<Column> columns, List<List<@Nullable Object>> rows, long scanned, Duration planning)
      implements Result {
    /** The value in the first column of the first row. */
    public @Nullable Object value() {
      return rows.get(0).get(0);
    }
  }

  /**
   * The engine's error for a statement that it refused, or that failed as it ran.
   *
   * @param internal whether the engine blames a fault in its own code or a plugin's
   */
  record Failure(String message, boolean internal) implements Result {}

  /** A column's name, and its type as the engine spells it. */
  record Column(String name, String type) implements Serializable {}
}
