package dev.icebergudf.cli.testing;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.icebergudf.catalog.FunctionIdentifier;
import dev.icebergudf.cli.source.SourceFile;
import dev.icebergudf.cli.syntax.Body;
import dev.icebergudf.cli.syntax.Callees;
import dev.icebergudf.cli.testing.rig.Syntax;
import dev.icebergudf.cli.testing.rig.Target;
import dev.icebergudf.metadata.SqlRepresentation;
import dev.icebergudf.sandbox.sql.Dialect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the functions that a change can reach. */
final class Callers {
  private Callers() {}

  /** The changed functions, and those of the library that call them, directly or not. */
  static Set<FunctionIdentifier> of(
      Set<FunctionIdentifier> changed, List<SourceFile> library, Syntax syntax) {
    Set<FunctionIdentifier> reached = new HashSet<>(changed);
    Callees known =
        new Callees(
            Sets.union(changed, library.stream().map(SourceFile::identifier).collect(toSet())));
    for (Deque<FunctionIdentifier> waiting = new ArrayDeque<>(changed); !waiting.isEmpty(); ) {
      FunctionIdentifier callee = waiting.remove();
      for (SourceFile source : library) {
        if (!reached.contains(source.identifier()) && calls(source, callee, known, syntax)) {
          reached.add(source.identifier());
          waiting.add(source.identifier());
        }
      }
    }
    return reached;
  }

  private static boolean calls(
      SourceFile source, FunctionIdentifier callee, Callees known, Syntax syntax) {
    Stream<Map<Dialect, Body>> bodies =
        source.metadata().definitions().stream()
            .filter(
                overload ->
                    mayCall(
                        dialect ->
                            overload.currentVersion().sqlFor(dialect).map(SqlRepresentation::sql),
                        callee))
            .map(overload -> syntax.bodies(new Target(source.identifier(), overload)));
    Stream<Map<Dialect, Body>> tests =
        source.tests().stream()
            .flatMap(test -> test.expressions().stream())
            .filter(sql -> mayCall(sql::in, callee))
            .map(syntax::expression);
    return Stream.concat(bodies, tests)
        .flatMap(each -> each.values().stream())
        .flatMap(body -> body.calls().stream())
        .anyMatch(
            call ->
                known.find(source.identifier(), call.name()).filter(callee::equals).isPresent());
  }

  /** Spares the parsers the texts that do not have the callee's name. */
  private static boolean mayCall(
      Function<String, Optional<String>> byDialect, FunctionIdentifier callee) {
    return Stream.of(Dialect.values())
        .flatMap(engine -> byDialect.apply(engine.toString()).stream())
        .anyMatch(text -> Callees.mayCall(text, callee));
  }
}
