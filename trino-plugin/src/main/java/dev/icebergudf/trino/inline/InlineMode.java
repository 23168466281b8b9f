package dev.icebergudf.trino.inline;

import dev.icebergudf.engine.Availability;
import dev.icebergudf.resolve.Overload;
import dev.icebergudf.trino.catalog.CallMode;
import dev.icebergudf.trino.catalog.CatalogSnapshot;
import dev.icebergudf.trino.catalog.TrinoTypes;
import dev.icebergudf.trino.sql.BodyParser;

/** With the inliner, an overload is only a signature to Trino. */
public final class InlineMode implements CallMode {
  @Override
  public Availability availability(TrinoTypes types) {
    return new Availability(TrinoTypes.ENGINE, types) {
      /** A secure scalar is compiled to a routine, which a plan shows by its name alone. */
      @Override
      protected boolean showsBodyInPlan(Overload overload) {
        return overload.isTableFunction();
      }

      @Override
      protected void checkBody(Overload overload) {
        BodyParser.checkedSql(overload);
      }
    };
  }

  @Override
  public Offers offersIn(CatalogSnapshot snapshot) {
    return new InlinedQuery(snapshot);
  }
}
