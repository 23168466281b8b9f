package dev.icebergudf.spark.catalog;

import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.cache.FunctionCache;
import dev.icebergudf.resolve.ResolutionSettings;
import dev.icebergudf.rest.RestFunctionCatalog;
import org.apache.spark.util.Utils;

/** The functions of one Spark catalog under one set of settings, shared by every such session. */
record CatalogClient(String catalog, FunctionCache functions, ResolutionSettings resolution) {
  private static final String DIALECT = "spark";

  static CatalogClient open(CatalogSettings settings) {
    settings.checkSwitches();
    ResolutionSettings resolution = ResolutionSettings.from(settings.own(), DIALECT);
    CacheSettings caching = CacheSettings.from(settings.own());
    // Spark finds a catalog's classes there, so that is where its AuthManager is.
    ClassLoader libraries = Utils.getContextOrSparkClassLoader();
    FunctionCache functions =
        new FunctionCache(
            settings.catalog(), RestFunctionCatalog.create(settings.rest(), libraries), caching);
    return new CatalogClient(settings.catalog(), functions, resolution);
  }
}
