package dev.icebergudf.trino.inliner;

import io.trino.Session;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.function.FunctionId;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.tree.NullLiteral;

/**
 * Trino skips the refresh of a materialized view whose tables are unchanged, and appends to one
 * whose tables have only grown. Neither is right once a function has a new version, or when a body
 * reads the clock. Trino does neither for a view that calls a non-deterministic function.
 */
final class MaterializedViews {
  private MaterializedViews() {}

  static void markChangeable(Session session, Analysis refresh) {
    refresh.getResolvedFunctions().stream()
        .filter(function -> isOurs(function.functionId()))
        .findFirst()
        .ifPresent(
            function ->
                refresh.addResolvedFunction(
                    new NullLiteral(), nondeterministic(function), session.getUser()));
  }

  private static boolean isOurs(FunctionId id) {
    return Callees.isOurs(id) || Routines.isOurs(id);
  }

  private static ResolvedFunction nondeterministic(ResolvedFunction function) {
    return new ResolvedFunction(
        function.signature(),
        function.catalogHandle(),
        function.functionId(),
        function.functionKind(),
        false,
        function.neverFails(),
        function.functionNullability(),
        function.typeDependencies(),
        function.functionDependencies());
  }
}
