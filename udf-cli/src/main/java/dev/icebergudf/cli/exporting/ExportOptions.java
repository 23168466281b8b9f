package dev.icebergudf.cli.exporting;

import dev.icebergudf.sandbox.sql.Dialect;
import java.util.Optional;

/**
 * Where the statements are to run.
 *
 * @param catalog the catalog that is to hold the functions
 * @param tableCatalog the catalog of the tables that the bodies read
 * @param reveal whether to write secure functions too, whose bodies the engine will show
 */
public record ExportOptions(
    Dialect dialect, Optional<String> catalog, Optional<String> tableCatalog, boolean reveal) {
  /** The catalog in whose name a body calls the library, as in {@code lake.fin.vat(x)}. */
  Optional<String> libraryCatalog() {
    return tableCatalog.or(() -> catalog);
  }
}
