package dev.icebergudf.cli.importing;

import com.google.common.base.Splitter;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.syntax.Identifier;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a file's earlier statements have set.
 *
 * @param namespace the current one, in lower case
 * @param used whether a USE statement chose it
 * @param ansi the value of Spark's ANSI setting, which a function keeps
 */
record Session(
    Dialect dialect,
    Optional<String> catalog,
    List<String> namespace,
    boolean used,
    Optional<String> ansi) {
  static final String ANSI = "spark.sql.ansi.enabled";

  /** A function's name, and the catalog that it was in if that is known. */
  record FullName(Optional<String> catalog, FunctionIdentifier function) {
    /** Whether two names may be of one function. */
    boolean matches(FullName other) {
      return function.equals(other.function)
          && (catalog.isEmpty() || other.catalog.isEmpty() || catalog.equals(other.catalog));
    }
  }

  /** The session in which each file starts. */
  static Session first(Dialect dialect, List<String> namespace) {
    List<String> levels = namespace.stream().map(level -> level.toLowerCase(Locale.ROOT)).toList();
    return new Session(dialect, Optional.empty(), levels, false, Optional.empty());
  }

  /** Takes the parts of the name after USE. */
  Session use(List<Identifier> name) {
    List<String> parts = lowerCase(name);
    return parts.size() == 1
        ? new Session(dialect, catalog, levels(parts), true, ansi)
        : new Session(
            dialect, Optional.of(parts.get(0)), levels(parts.subList(1, parts.size())), true, ansi);
  }

  /** Takes the catalog's name if it is known, and the namespace that is then current. */
  Session useCatalog(Optional<String> name, List<String> current) {
    return new Session(dialect, name, current, false, ansi);
  }

  Session withAnsi(Optional<String> value) {
    return new Session(dialect, catalog, namespace, used, value);
  }

  /** Both engines keep a function's name in lower case. */
  FullName resolve(List<Identifier> name) {
    int last = name.size() - 1;
    Session where = last == 0 ? this : use(name.subList(0, last));
    return new FullName(
        where.catalog, new FunctionIdentifier(where.namespace, lowerCase(name).get(last)));
  }

  /** Trino spells a nested namespace as one schema, with dots in its name. */
  private List<String> levels(List<String> schema) {
    return dialect == Dialect.TRINO
        ? Splitter.on('.').splitToList(String.join(".", schema))
        : schema;
  }

  private static List<String> lowerCase(List<Identifier> name) {
    return name.stream().map(part -> part.text().toLowerCase(Locale.ROOT)).toList();
  }
}
