package dev.icebergudf.cli.source.reader;

import dev.icebergudf.cli.source.reader.YamlValue.Entry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A mapping with a fixed set of keys. Any other key is reported, with the one it may stand for. */
final class YamlFields {
  /** Words from the spec's JSON and from SQL that are not near the key that means the same. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "return-type",
          "returns",
          "representations",
          "sql",
          "body",
          "sql",
          "description",
          "doc",
          "comment",
          "doc",
          "params",
          "parameters",
          "arguments",
          "args",
          "error",
          "expect-error");

  private final YamlValue mapping;
  private final Map<String, YamlValue> values = new HashMap<>();
  private final Set<String> mistyped = new HashSet<>();

  YamlFields(YamlValue mapping, List<Entry> entries, List<String> keys) {
    this.mapping = mapping;
    for (Entry entry : entries) {
      String key = entry.name().strip();
      if (keys.contains(key) && !values.containsKey(key)) {
        values.put(key, entry.value());
      } else {
        // YAML makes keys of the SQL that follows a comma between braces, or a badly indented line.
        String name = mapping.file().mayBeSecure() ? "" : " '" + entry.name() + "'";
        entry.key().report("unknown key" + name + "; " + advice(entry, keys));
      }
    }
  }

  Optional<YamlValue> optional(String key) {
    return Optional.ofNullable(values.get(key)).filter(value -> !value.isNull());
  }

  /**
   * As {@link #optional}, for a key that a mapping does not take from another through {@code <<}.
   */
  Optional<YamlValue> own(String key) {
    return optional(key).filter(value -> mapping.ownEntry(key).isPresent());
  }

  /** As {@link #optional}, for SQL, in which {@code null} is a value. */
  Optional<YamlValue> given(String key) {
    return Optional.ofNullable(values.get(key));
  }

  Optional<YamlValue> required(String key) {
    // A key that was mistyped has been reported once already.
    if (!values.containsKey(key) && !isMistyped(key)) {
      mapping.report("missing key '" + key + "'");
    }
    return Optional.ofNullable(values.get(key));
  }

  Optional<String> text(String key) {
    return optional(key).flatMap(YamlValue::exactText);
  }

  Optional<Boolean> bool(String key) {
    return optional(key).flatMap(YamlValue::bool);
  }

  /** The items of an optional list; nothing if it is there but is not a list, or was mistyped. */
  Optional<List<YamlValue>> list(String key) {
    Optional<YamlValue> value = optional(key);
    if (value.isPresent()) {
      return value.get().list();
    }
    return isMistyped(key) ? Optional.empty() : Optional.of(List.of());
  }

  boolean isMistyped(String key) {
    return mistyped.contains(key);
  }

  private String advice(Entry entry, List<String> keys) {
    String name = entry.name();
    if (name.indexOf(YamlFile.NO_BREAK_SPACE) >= 0) {
      return "it holds a no-break space, which YAML does not take for a space";
    }
    Optional<String> meant =
        Optional.ofNullable(SYNONYMS.get(name))
            .filter(keys::contains)
            .or(() -> Spelling.nearest(name, keys, name.length() < 5 ? 1 : 2));
    if (meant.isPresent()) {
      mistyped.add(meant.get());
      return "did you mean '" + meant.get() + "'?";
    }
    if (entry.value().isNull() && mapping.isInBraces()) {
      return "between { and }, put quotes around a value that holds a comma";
    }
    return "the keys here are " + String.join(", ", keys);
  }
}
