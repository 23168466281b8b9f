package dev.icebergudf.trino.inline;

import dev.icebergudf.engine.Availability;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.CallLog;
import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoTypes;
import dev.icebergudf.trino.config.UdfConfig;
import dev.icebergudf.trino.inliner.contract.Inliner;
import dev.icebergudf.trino.sql.BodyParser;

/** With the inliner, an overload is only a signature to Trino. */
public final class InlineMode implements CallMode {
  private final Runnable unregister;

  private InlineMode(Runnable unregister) {
    this.unregister = unregister;
  }

  /** Installs the inliner unless it is installed, and gives it the catalog's calls. */
  public static InlineMode onCoordinator(String catalog, UdfConfig config, String trinoVersion) {
    Inliner inliner = InlinerInstaller.install(catalog, trinoVersion);
    return new InlineMode(inliner.register(catalog, config.tableCatalog()));
  }

  /** A worker sees no calls, and is left as it is. */
  public static InlineMode onWorker() {
    return new InlineMode(() -> {});
  }

  @Override
  public Availability availability(TrinoTypes types) {
    return new Availability(TrinoTypes.ENGINE, types) {
      /** A secure expression is compiled to a routine, which a plan shows by its name alone. */
      @Override
      protected boolean showsBodyInPlan(Overload overload) {
        return overload.isTableFunction() || BodyParser.check(overload).holdsQuery();
      }

      @Override
      protected void checkBody(Overload overload) {
        BodyParser.check(overload);
      }
    };
  }

  @Override
  public Offers offersIn(CatalogSnapshot snapshot, CallLog log) {
    return new InlinedQuery(snapshot, log);
  }

  @Override
  public void close() {
    unregister.run();
  }
}
