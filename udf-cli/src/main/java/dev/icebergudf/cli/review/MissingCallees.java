package dev.icebergudf.cli.review;

import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.library.Callees;
import dev.icebergudf.cli.library.Routine;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.BuiltIns;
import dev.icebergudf.cli.syntax.Call;
import dev.icebergudf.cli.syntax.Name;
import dev.icebergudf.sandbox.sql.Dialect;
import dev.icebergudf.text.LetterCase;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the calls in a body that look like calls of its library, and name no function of it. A name
 * that may be another catalog's, or a method's, is left to the engine.
 */
final class MissingCallees {
  /** The schemas of Iceberg's functions and of the engines' own. */
  private static final Set<String> ENGINE_SCHEMAS = Set.of("system", "builtin");

  /** Trino's analyzer takes these in MATCH_RECOGNIZE, and its listing leaves them out. */
  private static final Set<String> PATTERN_FUNCTIONS =
      Set.of("classifier", "first", "last", "match_number", "next", "prev");

  private final Callees callees;
  private final Set<String> namespaces = new TreeSet<>(LetterCase.IGNORED);
  private final Set<String> allowed = new TreeSet<>(LetterCase.IGNORED);

  /**
   * Takes the functions that will be served.
   *
   * @param allowed names that the engines have from elsewhere, as bodies spell them
   */
  MissingCallees(Set<FunctionIdentifier> functions, List<String> allowed) {
    this.callees = new Callees(functions);
    this.allowed.addAll(allowed);
    functions.forEach(each -> namespaces.add(String.join(".", each.namespace())));
  }

  List<Call> in(Routine caller, Dialect dialect, Body body) {
    return body.calls().stream()
        .filter(
            call ->
                !BuiltIns.has(dialect, call.name()) && !allowed.contains(call.name().toString()))
        .filter(call -> isInLibrary(caller, dialect, body, call))
        .filter(call -> !exists(caller, call.name()))
        .toList();
  }

  /** A body of Trino's may spell a nested namespace as Spark does, without quotes. */
  private boolean exists(Routine caller, Name name) {
    return Stream.of(Dialect.values())
        .anyMatch(rules -> callees.find(rules, caller.function().namespace(), name).isPresent());
  }

  private boolean isInLibrary(Routine caller, Dialect dialect, Body body, Call call) {
    Name name = call.name();
    List<String> levels = name.parts().subList(0, name.parts().size() - 1);
    if (levels.isEmpty()) {
      return !(dialect == Dialect.TRINO
          && body.isInQuery(name)
          && PATTERN_FUNCTIONS.contains(LetterCase.fold(name.toString())));
    }
    if (dialect == Dialect.TRINO && caller.heading().hasParameter(name.first())) {
      return false;
    }
    if (hasNamespace(levels) || hasNamespace(levels.subList(1, levels.size()))) {
      return true;
    }
    boolean mayBeMethod =
        dialect == Dialect.TRINO && !call.table() && (call.inLambda() || body.isInQuery(name));
    return levels.size() == 1
        && !mayBeMethod
        && !ENGINE_SCHEMAS.contains(LetterCase.fold(levels.get(0)));
  }

  private boolean hasNamespace(List<String> levels) {
    return namespaces.contains(String.join(".", levels));
  }
}
