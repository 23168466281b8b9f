package dev.icebergudf.spark.catalog;

import dev.icebergudf.cache.CacheSettings;
import dev.icebergudf.cache.FunctionCache;
import dev.icebergudf.resolve.ResolutionSettings;
import dev.icebergudf.rest.RestFunctionCatalog;

/** The functions of one Spark catalog under one set of settings, shared by every such session. */
record CatalogClient(String catalog, FunctionCache functions, ResolutionSettings resolution) {
  private static final String DIALECT = "spark";

  static CatalogClient open(CatalogSettings settings) {
    ResolutionSettings resolution = ResolutionSettings.from(settings.own(), DIALECT);
    CacheSettings caching = CacheSettings.from(settings.own());
    FunctionCache functions =
        new FunctionCache(settings.catalog(), RestFunctionCatalog.create(settings.rest()), caching);
    return new CatalogClient(settings.catalog(), functions, resolution);
  }
}
