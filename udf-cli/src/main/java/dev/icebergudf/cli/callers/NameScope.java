package dev.icebergudf.cli.callers;

import dev.icebergudf.cli.library.Callee;
import dev.icebergudf.cli.library.Library;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.view.ViewVersion;

/**
 * What completes the names in a statement.
 *
 * @param catalog the current one, if that is known
 * @param namespaces each that the current one may be
 * @param isClosed whether nothing else can find a name of one part, as in a view. In a session
 *     Trino's path can, which the server's settings may set.
 */
record NameScope(Optional<String> catalog, List<List<String>> namespaces, boolean isClosed) {
  /** That of a session of which nothing is known. */
  static final NameScope UNKNOWN = new NameScope(Optional.empty(), List.of(), false);

  static NameScope ofView(ViewVersion view) {
    return new NameScope(
        Optional.ofNullable(view.defaultCatalog()),
        List.of(List.of(view.defaultNamespace().levels())),
        true);
  }

  /** The scope after a USE statement with this name. */
  NameScope use(Dialect dialect, List<String> name) {
    List<String> rest = name.subList(1, name.size());
    if (dialect == Dialect.SPARK) {
      // Only the session knows whether the first part is a catalog.
      return new NameScope(Optional.empty(), List.of(name, rest), false);
    }
    return rest.isEmpty()
        ? new NameScope(catalog, List.of(name), false)
        : new NameScope(Optional.of(name.get(0)), List.of(rest), false);
  }

  /** The function that a name means, if this scope tells. */
  Optional<Callee> resolve(Library library, Dialect dialect, Name name) {
    return Stream.concat(namespaces.stream(), Stream.of(List.<String>of()))
        .flatMap(current -> library.resolve(dialect, current, name).stream())
        .findFirst();
  }

  /** Whether a name that does not resolve may still mean any function that has it as its own. */
  boolean leavesOpen(Dialect dialect, Name name) {
    return !isClosed && name.parts().size() == 1 && !BuiltIns.has(dialect, name);
  }
}
