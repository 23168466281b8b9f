package dev.icebergudf.trino.inline;

import dev.icebergudf.engine.Availability;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.CallLog;
import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoTypes;
import dev.icebergudf.trino.config.UdfConfig;
import dev.icebergudf.trino.sql.BodyParser;
import java.util.Locale;

/** With the inliner, an overload is only a signature to Trino. */
public record InlineMode(Runnable unregister) implements CallMode {
  /**
   * On a coordinator, installs the inliner and gives it the catalog's calls. A worker sees none.
   */
  public static InlineMode start(String catalog, UdfConfig config, boolean coordinator) {
    return new InlineMode(
        coordinator
            ? InlinerInstaller.install(catalog).register(catalog, config.tableCatalog())
            : () -> {});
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
  public Offers offersIn(CatalogSnapshot snapshot, CallLog log, Locale locale) {
    return new InlinedQuery(snapshot, log);
  }

  @Override
  public void close() {
    unregister.run();
  }
}
