package dev.icebergudf.metadata;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Refuses a value that an earlier element of the same list had. */
final class UniqueValues {
  private final Map<String, JsonCursor> seen = new HashMap<>();

  void add(String key, JsonCursor value) {
    JsonCursor first = seen.putIfAbsent(key, value);
    if (first != null) {
      throw value.invalid("must be unique, but " + value + " repeats " + first.path());
    }
  }

  /**
   * Adds a name, which letter case does not set apart from another. It compares as Iceberg does for
   * a schema's fields: the wider rule of {@code LetterCase} would refuse other writers' valid
   * files.
   */
  void addName(JsonCursor name) {
    add(name.asName().toLowerCase(Locale.ROOT), name);
  }
}
