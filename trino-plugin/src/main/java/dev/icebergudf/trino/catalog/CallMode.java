package dev.icebergudf.trino.catalog;

import dev.icebergudf.engine.Availability;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How a catalog's calls run: written out by the inliner, or as Trino's own routines. */
public interface CallMode {
  /** Which overloads can run in this mode. */
  Availability availability(TrinoTypes types);

  /** Starts on a query, whose session has this locale. */
  Offers offersIn(CatalogSnapshot snapshot, CallLog log, Locale locale);

  /** Called when the catalog shuts down. */
  default void close() {}

  /** What one query is offered for each name that it resolves. */
  interface Offers {
    CatalogSnapshot snapshot();

    /** The overloads that Trino knows by their signatures alone. */
    List<FunctionMetadata> signatures(SchemaFunctionName name);

    /** The overloads that Trino runs itself, or empty if {@link #signatures} was not asked. */
    Optional<List<LanguageFunction>> routines(SchemaFunctionName name);

    /** Called when the query ends, which may be while another thread still plans it. */
    default void close() {}
  }
}
