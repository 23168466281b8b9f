package dev.icebergudf.trino.inliner.statement;

import dev.icebergudf.trino.inliner.body.QueryCalls;
import dev.icebergudf.trino.inliner.bridge.CalleeLookup;
import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.inliner.ir.Routines;
import io.trino.metadata.ResolvedFunction;
import io.trino.spi.RefreshType;
import io.trino.sql.analyzer.Analysis;
import java.util.List;

/**
 * Trino skips the refresh of a materialized view whose tables are unchanged, and appends to one
 * whose tables have only grown. Neither is right once a function has a new version, or when a body
 * reads the clock. Trino never skips a view that calls one of its own table functions, so a view
 * that calls one of ours is marked as one that does. That mark then also makes its refresh a full
 * one.
 */
public final class MaterializedViews {
  private MaterializedViews() {}

  public static void markChangeable(Analysis refresh) {
    if (refresh.getResolvedFunctions().stream()
        .map(ResolvedFunction::functionId)
        .anyMatch(id -> CalleeLookup.isOurs(id) || Routines.isOurs(id))) {
      refresh.addPolymorphicTableFunction(QueryCalls.PLACEHOLDER);
    }
  }

  /** Takes the table functions of the view, and the kind of refresh that Trino has chosen. */
  public static RefreshType refreshType(List<String> tableFunctions, RefreshType chosen) {
    return tableFunctions.contains(Inliner.CONNECTOR_NAME) ? RefreshType.FULL : chosen;
  }
}
