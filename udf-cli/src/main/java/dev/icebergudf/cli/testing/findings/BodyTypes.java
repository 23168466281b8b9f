package dev.icebergudf.cli.testing.findings;

import dev.icebergudf.cli.engines.Result;
import dev.icebergudf.cli.source.TypeNames;
import dev.icebergudf.cli.testing.rig.Session;
import dev.icebergudf.types.Type;
import java.util.List;
import java.util.Optional;

/** Has an engine name the types that SQL has before any cast of ours. */
final class BodyTypes {
  private BodyTypes() {}

  /** An expression for the type of an expression or a query, which is never evaluated. */
  static String typeOf(String sql) {
    return "typeof(CASE WHEN false THEN (" + sql + ") END)";
  }

  /**
   * Runs a query for one row of types' names. It gives none if the engine refuses, and an empty one
   * for a type that Iceberg lacks.
   */
  static List<Optional<Type>> ask(Session session, String query) {
    return session.run(query) instanceof Result.Rows types && types.rows().size() == 1
        ? types.rows().get(0).stream().map(name -> parse(String.valueOf(name))).toList()
        : List.of();
  }

  private static Optional<Type> parse(String name) {
    try {
      return Optional.of(TypeNames.parse(name));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
