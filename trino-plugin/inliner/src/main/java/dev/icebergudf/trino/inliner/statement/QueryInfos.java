package dev.icebergudf.trino.inliner.statement;

import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.inliner.internals.PlanCopies;
import dev.icebergudf.trino.inliner.ir.Routines;
import io.trino.sql.planner.PlanFragment;

/**
 * Keeps secure bodies out of a query's record. Trino shows that to the query's user, at {@code
 * /v1/query} and in the web UI, and it holds each fragment of the plan as workers are sent it.
 */
public final class QueryInfos {
  private QueryInfos() {}

  /**
   * The fragment to put on record. It has no routines if any is ours, since a secure body may have
   * called the others. Nor has it the properties of a function catalog, which Trino includes where
   * catalogs are dynamic, and whose credentials would load any body.
   */
  public static PlanFragment redact(PlanFragment fragment) {
    PlanFragment shown =
        fragment.getLanguageFunctions().keySet().stream().anyMatch(Routines::isOurs)
            ? PlanCopies.withoutRoutines(fragment)
            : fragment;
    var catalogs =
        shown.getActiveCatalogs().stream()
            .filter(catalog -> !catalog.connectorName().toString().equals(Inliner.CONNECTOR_NAME))
            .toList();
    return catalogs.size() == shown.getActiveCatalogs().size()
        ? shown
        : shown.withActiveCatalogs(catalogs);
  }
}
