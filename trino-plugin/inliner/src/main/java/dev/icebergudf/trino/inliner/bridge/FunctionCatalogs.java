package dev.icebergudf.trino.inliner.bridge;

import io.trino.spi.connector.CatalogSchemaName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** The running catalogs whose calls are inlined, each with the catalog of its tables. */
public final class FunctionCatalogs {
  /** Equal only to itself: a catalog that is made again starts before the old one shuts down. */
  private static final class Registration {
    final Optional<String> tableCatalog;

    Registration(Optional<String> tableCatalog) {
      this.tableCatalog = tableCatalog;
    }
  }

  private static final Map<String, Registration> CATALOGS = new ConcurrentSkipListMap<>();

  private FunctionCatalogs() {}

  /** Returns what takes the catalog out again. */
  public static Runnable register(String catalog, Optional<String> tableCatalog) {
    Registration registration = new Registration(tableCatalog);
    CATALOGS.put(catalog, registration);
    return () -> CATALOGS.remove(catalog, registration);
  }

  static boolean contains(String catalog) {
    return CATALOGS.containsKey(catalog);
  }

  /**
   * The schemas of functions that a schema of tables also stands for, in the order of their
   * catalogs' names. A connector keeps its own functions in {@code system}, so that stands for
   * none.
   */
  public static List<CatalogSchemaName> beside(CatalogSchemaName tables) {
    List<CatalogSchemaName> schemas = new ArrayList<>();
    if (!tables.getSchemaName().equals("system") && !contains(tables.getCatalogName())) {
      CATALOGS.forEach(
          (name, catalog) -> {
            if (catalog.tableCatalog.filter(tables.getCatalogName()::equals).isPresent()) {
              schemas.add(new CatalogSchemaName(name, tables.getSchemaName()));
            }
          });
    }
    return schemas;
  }
}
