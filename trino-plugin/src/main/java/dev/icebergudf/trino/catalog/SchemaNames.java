package dev.icebergudf.trino.catalog;

import com.google.common.base.Splitter;
import dev.icebergudf.catalog.DottedNames;
import java.util.List;
import java.util.Optional;

/**
 * The one schema name that each nested namespace has: its levels joined by dots. A double quote in
 * a level is a plain character. Only where the levels could not be told apart again, as when one
 * holds a dot, are they written as {@link DottedNames}.
 */
final class SchemaNames {
  private SchemaNames() {}

  static String format(List<String> namespace) {
    String joined = String.join(".", namespace);
    return !namespace.contains("") && levels(joined).equals(namespace)
        ? joined
        : DottedNames.format(namespace);
  }

  /** Empty unless this is how some namespace is written. */
  static Optional<List<String>> parse(String schema) {
    return Optional.of(levels(schema)).filter(levels -> format(levels).equals(schema));
  }

  private static List<String> levels(String schema) {
    try {
      return DottedNames.parse(schema);
    } catch (IllegalArgumentException e) {
      return Splitter.on('.').splitToList(schema);
    }
  }
}
