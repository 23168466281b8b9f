package dev.icebergudf.trino.inliner.statement;

import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.scalar.RoutineCompiler;
import dev.icebergudf.trino.inliner.shim.TrinoRelease;
import io.trino.Session;
import io.trino.spi.function.FunctionId;
import io.trino.sql.analyzer.Analysis;
import io.trino.sql.tree.NullLiteral;

/**
 * Trino skips the refresh of a materialized view whose tables are unchanged, and appends to one
 * whose tables have only grown. Neither is right once a function has a new version, or when a body
 * reads the clock. Trino does neither for a view that calls a non-deterministic function.
 */
public final class MaterializedViews {
  private MaterializedViews() {}

  public static void markChangeable(Session session, Analysis refresh) {
    refresh.getResolvedFunctions().stream()
        .filter(function -> isOurs(function.functionId()))
        .findFirst()
        .ifPresent(
            function ->
                refresh.addResolvedFunction(
                    new NullLiteral(),
                    TrinoRelease.copy(function, function.functionId(), false),
                    session.getUser()));
  }

  private static boolean isOurs(FunctionId id) {
    return CalleeLookup.isOurs(id) || RoutineCompiler.isOurs(id);
  }
}
